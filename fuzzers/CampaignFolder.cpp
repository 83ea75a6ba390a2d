#include "fuzzers/CampaignFolder.h"

#include "triage/SavedFinding.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

using namespace assay;
using namespace llvm;

Error assay::makeFolder(const Twine &path) {
  std::error_code error = sys::fs::create_directories(path);
  if (!error && !sys::fs::is_directory(path))
    error = std::make_error_code(std::errc::not_a_directory);
  return error ? createStringError("cannot make the folder '" + path +
                                   "': " + error.message())
               : Error::success();
}

Expected<std::unique_ptr<CampaignFolder>> CampaignFolder::open(StringRef path) {
  for (StringRef below : {"", "/corpus", "/findings"})
    if (Error error = makeFolder(path + below))
      return error;
  // The lock goes with the process, however that ends.
  int lock = ::open(path.str().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  std::unique_ptr<CampaignFolder> folder(new CampaignFolder(path.str(), lock));
  if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return createStringError("another campaign is running in '" + path +
                             "'; give this one another --out");
  return folder;
}

CampaignFolder::~CampaignFolder() { close(lock); }

/// Leaves `value` as it is if there is no such file.
template <typename T>
static Error loadJson(const std::string &path, StringRef field, T &value) {
  if (!sys::fs::exists(path))
    return Error::success();
  Expected<json::Object> object = readJsonFile(path);
  if (!object)
    return object.takeError();
  json::Path::Root place;
  if (fromJSON(field.empty() ? json::Value(std::move(*object))
                             : (*object)[field],
               value, place))
    return Error::success();
  return createStringError("cannot read '" + path +
                           "': " + toString(place.getError()));
}

Expected<std::optional<CampaignStats>> CampaignFolder::loadStats() const {
  std::optional<CampaignStats> stats;
  if (Error error = loadJson(root + "/stats.json", "", stats))
    return error;
  return stats;
}

Error CampaignFolder::saveStats(const CampaignStats &stats) const {
  return writeFile(root + "/stats.json",
                   formatv("{0:2}\n", toJSON(stats)).str());
}

Expected<DenseSet<uint64_t>> CampaignFolder::loadFeatures() const {
  std::vector<uint64_t> features;
  if (Error error = loadJson(root + "/features.json", "features", features))
    return error;
  return DenseSet<uint64_t>(features.begin(), features.end());
}

Error CampaignFolder::saveFeatures(const DenseSet<uint64_t> &features) const {
  json::Value object = json::Object{{"features", json::Array(features)}};
  return writeFile(root + "/features.json", formatv("{0}\n", object).str());
}

Error CampaignFolder::saveProgram(StringRef subfolder, StringRef text) const {
  if (Error error = makeFolder(root + "/" + subfolder))
    return error;
  return writeFile(
      formatv("{0}/{1}/{2:x-16}.mlir", root, subfolder, xxh3_64bits(text)),
      text);
}
