#include "fuzzers/CampaignFolder.h"

#include "fuzzers/RunLedger.h"
#include "triage/SavedFinding.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <random>
#include <sys/file.h>
#include <unistd.h>

using namespace assay;
using namespace llvm;

std::string assay::programName(StringRef subfolder, StringRef text) {
  return formatv("{0}/{1:x-16}.mlir", subfolder, xxh3_64bits(text));
}

/// Leaves `value` as it is if there is no such file.
template <typename T>
static Error loadJson(const std::string &path, StringRef field, T &value) {
  if (!sys::fs::exists(path))
    return Error::success();
  Expected<json::Object> object = readJsonFile(path);
  if (!object)
    return object.takeError();
  json::Path::Root place(field);
  if (fromJSON(field.empty() ? json::Value(std::move(*object))
                             : (*object)[field],
               value, place))
    return Error::success();
  return createStringError("cannot read '" + path +
                           "': " + toString(place.getError()));
}

static Error saveJson(const Twine &path, const json::Value &value,
                      const char *format = "{0}\n") {
  return writeFile(path, formatv(format, value).str(), Outlasts::PowerCut);
}

Expected<std::optional<CampaignStats>> CampaignFiles::loadStats() const {
  std::optional<CampaignStats> stats;
  if (Error error = loadJson(root + "/stats.json", "", stats))
    return error;
  return stats;
}

Expected<DenseSet<uint64_t>> CampaignFiles::loadFeatures() const {
  std::vector<uint64_t> features;
  if (Error error = loadJson(root + "/features.json", "features", features))
    return error;
  // The two largest numbers are the set's own marks.
  erase_if(features, [](uint64_t feature) { return feature >= ~uint64_t(1); });
  return DenseSet<uint64_t>(features.begin(), features.end());
}

/// The folder's runs, all closed, and its counts.
static Error loadCounted(const CampaignFiles &files, RunLedger &ledger,
                         Counts &counts) {
  std::string path = files.path() + "/runs.json";
  std::optional<CampaignStats> stats;
  if (Error error = loadJson(path, "", ledger))
    return error;
  if (Error error = files.loadStats().moveInto(stats))
    return error;
  if (stats) {
    counts = countsOf(*stats);
    std::vector<std::string> findings;
    if (Error error = listFindings(files.path()).moveInto(findings))
      return error;
    for (const std::string &finding : findings) {
      Expected<json::Object> record = readFindingRecord(finding);
      if (!record)
        return record.takeError();
      counts[timesSeenKey(record->getString("id").value_or(""))] +=
          record->getInteger("times_seen").value_or(1);
    }
    // A folder without a ledger is one run, which its clocks tell from others.
    if (!sys::fs::exists(path))
      ledger.openRun = formatv("{0:x-}-{1:x-}-{2:x-}", stats->seed,
                               bit_cast<uint64_t>(stats->seconds),
                               bit_cast<uint64_t>(stats->cpuSeconds));
  }
  ledger.close(counts);
  return Error::success();
}

Expected<RunLedger> CampaignFiles::loadRuns() const {
  RunLedger ledger;
  Counts counts;
  if (Error error = loadCounted(*this, ledger, counts))
    return error;
  return ledger;
}

Expected<std::unique_ptr<CampaignFolder>> CampaignFolder::lock(StringRef path) {
  if (path.empty())
    return createStringError("--out names no folder");
  for (StringRef below : {"", "/corpus", "/findings"})
    if (Error error = makeFolder(path + below))
      return error;
  // The lock goes with the process, however that ends.
  int descriptor =
      ::open(path.str().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  std::unique_ptr<CampaignFolder> folder(
      new CampaignFolder(path.str(), descriptor));
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return createStringError("another campaign is running in '" + path +
                             "'; give this one another --out");
  std::vector<std::string> places;
  if (Error error = listFolder(path + "/findings").moveInto(places))
    return error;
  erase_if(places, [](StringRef one) { return !sys::fs::is_directory(one); });
  append_values(places, path.str(), (path + "/findings").str());
  for (StringRef below : kProgramFolders)
    places.push_back((path + "/" + below).str());
  for (const std::string &place : places)
    if (Error error = cleanUpDrafts(place))
      return error;
  return folder;
}

Expected<std::unique_ptr<CampaignFolder>> CampaignFolder::open(StringRef path) {
  Expected<std::unique_ptr<CampaignFolder>> folder = lock(path);
  if (!folder)
    return folder;
  RunLedger ledger;
  Counts counts;
  if (Error error = loadCounted(**folder, ledger, counts))
    return error;
  std::random_device random;
  ledger.openRun = formatv("{0:x-8}{1:x-8}", random(), random());
  ledger.start = std::move(counts);
  if (Error error = (*folder)->saveRuns(ledger))
    return error;
  return folder;
}

CampaignFolder::~CampaignFolder() { close(descriptor); }

Error CampaignFolder::saveStats(const CampaignStats &stats) const {
  return saveJson(root + "/stats.json", toJSON(stats), "{0:2}\n");
}

Error CampaignFolder::saveFeatures(const DenseSet<uint64_t> &features) const {
  std::vector<uint64_t> sorted(features.begin(), features.end());
  sort(sorted);
  return saveJson(root + "/features.json",
                  json::Object{{"features", json::Array(sorted)}});
}

Error CampaignFolder::saveRuns(const RunLedger &ledger) const {
  return saveJson(root + "/runs.json", toJSON(ledger));
}

Error CampaignFolder::saveProgram(StringRef subfolder, StringRef text) const {
  if (Error error = makeFolder(root + "/" + subfolder))
    return error;
  // Programs are many and easily found again, and a sync takes milliseconds.
  return writeFile(root + "/" + programName(subfolder, text), text);
}
