#include "triage/SavedFinding.h"

#include "oracles/tensor/TensorIR.h"
#include "triage/ProgramFile.h"
#include "triage/Reproducers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace assay;
using namespace llvm;

namespace {

constexpr int64_t kFormatVersion = 1;
constexpr StringLiteral kRecord = "/finding.json", kProgram = "/repro.mlir";

std::string pretty(json::Object object) {
  return formatv("{0:2}\n", json::Value(std::move(object)));
}

std::string textAt(const json::Object &record, StringRef key) {
  return record.getString(key).value_or("").str();
}

} // namespace

Error assay::saveFinding(StringRef folder, const Finding &finding,
                         StringRef targetVersion, double firstSeenSeconds) {
  if (sys::fs::exists(folder + kRecord))
    return Error::success();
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

  return writeFolder(folder,
                     {{kRecord.drop_front().str(), pretty(std::move(record))},
                      {kProgram.drop_front().str(), litReproducer(finding)},
                      {"repro.py", pythonReproducer(finding)},
                      {"issue.md", issueText(finding, targetVersion)}});
}

Error assay::copyFinding(StringRef from, StringRef to, json::Object record) {
  Expected<std::vector<std::string>> paths = listFolder(from);
  if (!paths)
    return paths.takeError();
  FolderContents files = {
      {kRecord.drop_front().str(), pretty(std::move(record))}};
  for (StringRef path : *paths)
    if (!path.ends_with(kRecord) && sys::fs::is_regular_file(path))
      if (Error error = readFile(path).moveInto(
              files.emplace_back(sys::path::filename(path), "").second))
        return error;
  return writeFolder(to, files);
}

Expected<json::Object> assay::readFindingRecord(StringRef folder) {
  Expected<json::Object> record = readJsonFile(folder + kRecord);
  if (!record)
    return record;
  auto refuse = [&](const char *problem) {
    return createFileError(folder + kRecord, createStringError(problem));
  };
  if (record->getInteger("format").value_or(0) > kFormatVersion)
    return refuse("a newer assay wrote it; use that");
  if (!parseKind(record->getString("kind").value_or("")))
    return refuse("'kind' names no kind of finding");
  // It becomes the name of a folder.
  StringRef id = record->getString("id").value_or("");
  if (id.empty() || id.starts_with(".") ||
      !all_of(id, [](char c) { return isAlnum(c) || c == '.' || c == '-'; }))
    return refuse("'id' must be letters, digits, '.' and '-'");
  if (!record->getString("pipeline"))
    return refuse("'pipeline' must be a string");
  if (record->get("times_seen") &&
      record->getInteger("times_seen").value_or(0) < 1)
    return refuse("'times_seen' must be a positive integer");
  return record;
}

Verdict assay::verdictOf(const json::Object &record) {
  Verdict verdict =
      Verdict::of(*parseKind(textAt(record, "kind")), textAt(record, "reason"));
  verdict.cause = textAt(record, "cause");
  verdict.before = textAt(record, "before");
  verdict.after = textAt(record, "after");
  verdict.confirmed = record.getBoolean("confirmed").value_or(false);
  return verdict;
}

Error assay::setTimesSeen(StringRef folder, int64_t times) {
  Expected<json::Object> record = readFindingRecord(folder);
  if (!record)
    return record.takeError();
  (*record)["times_seen"] = times;
  return writeFile(folder + kRecord, pretty(std::move(*record)),
                   Outlasts::PowerCut);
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
  if (auto types = inputTypes(entries.front());
      types.size() == source.input.size() &&
      !llvm::equal(types, source.input, admits))
    return createFileError(
        folder + kProgram,
        createStringError("its '// input:' lines do not fit its function"));
  Finding finding{{std::move(source.module), entries.front()},
                  textAt(*record, "pipeline"),
                  verdictOf(*record),
                  textAt(*record, "id"),
                  textAt(*record, "rewritten")};
  finding.program.trials.push_back({source.input});
  finding.verdict.input = source.input;
  return finding;
}

Expected<std::vector<std::string>> assay::listFindings(StringRef folder) {
  if (sys::fs::exists(folder + kRecord))
    return std::vector{folder.str()};
  if (std::error_code error =
          sys::fs::access(folder, sys::fs::AccessMode::Exist))
    return createFileError(folder, error);
  bool hasFindings = sys::fs::is_directory(folder + "/findings");
  Expected<std::vector<std::string>> folders =
      listFolder(hasFindings ? folder + "/findings" : Twine(folder));
  if (!folders)
    return folders;
  // In a campaign, a folder without its record is damage, and is not skipped.
  erase_if(*folders, [&](const std::string &path) {
    return hasFindings ? !sys::fs::is_directory(path)
                       : !sys::fs::exists(path + kRecord);
  });
  if (folders->empty() && !hasFindings &&
      !sys::fs::exists(folder + "/stats.json"))
    return createStringError("'" + folder +
                             "' holds no findings; give the folder that "
                             "'assay fuzz --out' wrote");
  return folders;
}
