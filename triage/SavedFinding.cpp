#include "triage/SavedFinding.h"

#include "triage/ProgramFile.h"
#include "triage/Reproducers.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace assay;
using namespace llvm;

namespace {

constexpr int64_t kFormatVersion = 1;
constexpr StringLiteral kRecord = "/finding.json", kProgram = "/repro.mlir";

std::string pretty(json::Object object) {
  return formatv("{0:2}\n", json::Value(std::move(object)));
}

} // namespace

Error assay::writeFile(const Twine &path, StringRef text) {
  return writeToOutput(path.str(), [&](raw_ostream &out) {
    out << text;
    return Error::success();
  });
}

Expected<json::Object> assay::readJsonFile(const Twine &path) {
  auto file = MemoryBuffer::getFile(path);
  if (!file)
    return createFileError(path, file.getError());
  Expected<json::Value> value = json::parse((*file)->getBuffer());
  if (!value)
    return createFileError(path, value.takeError());
  if (!value->getAsObject())
    return createFileError(path, createStringError("expected a JSON object"));
  return std::move(*value->getAsObject());
}

Error assay::saveFinding(StringRef folder, const Finding &finding,
                         StringRef targetVersion, double firstSeenSeconds) {
  json::Object record = toJSON(finding.verdict);
  record.try_emplace("inputs", json::Array());
  record.try_emplace("before", "");
  record.try_emplace("after", finding.verdict.reason);
  record["format"] = kFormatVersion;
  record["id"] = finding.id;
  record["pipeline"] = finding.pipeline;
  record["target_version"] = targetVersion;
  record["rewritten"] = finding.rewritten;
  record["times_seen"] = 1;
  record["first_seen_seconds"] = firstSeenSeconds;

  SmallString<128> place(folder.rtrim('/')), draft;
  if (std::error_code error = sys::fs::make_absolute(place))
    return createFileError(folder, error);
  StringRef parent = sys::path::parent_path(place);
  sys::fs::createUniquePath(parent + "/.draft-%%%%%%%%", draft, false);
  if (std::error_code error = sys::fs::create_directories(draft))
    return createFileError(parent, error);
  scope_exit cleanUp([&] { std::ignore = sys::fs::remove_directories(draft); });
  for (const auto &[name, text] :
       {std::pair<StringRef, std::string>{kRecord, pretty(std::move(record))},
        {kProgram, litReproducer(finding)},
        {"/repro.py", pythonReproducer(finding)},
        {"/issue.md", issueText(finding, targetVersion)}})
    if (Error error = writeFile(draft + name, text))
      return error;
  if (std::error_code error = sys::fs::rename(draft, place);
      error && !sys::fs::exists(place + kRecord))
    return createFileError(folder, error);
  return Error::success();
}

Expected<json::Object> assay::readFindingRecord(StringRef folder) {
  Expected<json::Object> record = readJsonFile(folder + kRecord);
  if (!record)
    return record;
  if (record->getInteger("format").value_or(0) > kFormatVersion)
    return createFileError(
        folder + kRecord,
        createStringError("a newer assay wrote it; use that"));
  if (!parseKind(record->getString("kind").value_or("")))
    return createFileError(
        folder + kRecord, createStringError("'kind' names no kind of finding"));
  return record;
}

Error assay::setTimesSeen(StringRef folder, int64_t times) {
  Expected<json::Object> record = readFindingRecord(folder);
  if (!record)
    return record.takeError();
  (*record)["times_seen"] = times;
  return writeFile(folder + kRecord, pretty(std::move(*record)));
}

Expected<Finding> assay::loadFinding(StringRef folder,
                                     mlir::MLIRContext &context) {
  Expected<json::Object> record = readFindingRecord(folder);
  if (!record)
    return record.takeError();
  auto modules = readProgramFile((folder + kProgram).str(), context);
  if (!modules)
    return modules.takeError();
  SourceModule &source = modules->front();
  if (!source.module)
    return createStringError(source.error);
  auto entries = entryFunctions(*source.module);
  if (entries.empty())
    return createFileError(folder + kProgram,
                           createStringError("it has no public function"));
  auto text = [&](StringRef key) {
    return record->getString(key).value_or("").str();
  };
  Finding finding{{std::move(source.module), entries.front()},
                  text("pipeline"),
                  Verdict::of(*parseKind(text("kind")), text("reason")),
                  text("id"),
                  text("rewritten")};
  finding.program.trials.push_back({source.input});
  finding.verdict.input = source.input;
  finding.verdict.cause = text("cause");
  finding.verdict.before = text("before");
  finding.verdict.after = text("after");
  finding.verdict.confirmed = record->getBoolean("confirmed").value_or(false);
  return finding;
}

Expected<std::vector<std::string>> assay::listFindings(StringRef folder) {
  if (sys::fs::exists(folder + kRecord))
    return std::vector{folder.str()};
  std::string parent = (folder + "/findings").str();
  bool isCampaign = sys::fs::exists(folder + "/stats.json");
  if (sys::fs::is_directory(parent))
    isCampaign = true;
  else
    parent = folder;
  std::vector<std::string> folders;
  std::error_code error;
  for (sys::fs::directory_iterator entry(parent, error), end;
       entry != end && !error; entry.increment(error))
    if (!sys::path::filename(entry->path()).starts_with(".") &&
        sys::fs::exists(entry->path() + kRecord))
      folders.push_back(entry->path());
  if (error)
    return createFileError(folder, error);
  if (folders.empty() && !isCampaign)
    return createStringError("'" + folder +
                             "' holds no findings; give the folder that "
                             "'assay fuzz --out' wrote");
  llvm::sort(folders);
  return folders;
}
