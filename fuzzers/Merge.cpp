#include "fuzzers/Merge.h"

#include "fuzzers/CorpusFile.h"
#include "fuzzers/Cover.h"
#include "fuzzers/RunLedger.h"
#include "lib/dialect/Dialects.h"
#include "triage/ProgramFile.h"
#include "triage/SavedFinding.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace assay;
using namespace llvm;

namespace {

/// Causes that share one id, such as two ops with the same faulty folder.
constexpr StringLiteral kAllCauses = "causes";

/// The best reproducer so far of one id.
struct Candidate {
  FindingSummary summary;
  json::Object record;
  std::string program;
  std::set<std::string> causes;

  auto rank() const {
    return std::tuple(summary.ops, program.size(), StringRef(program));
  }
};

struct SavedProgram {
  std::string path;
  size_t bytes;
  std::optional<std::vector<uint64_t>> features;
};

class Merger {
public:
  Error read(StringRef path);
  Expected<Merged> write(const CampaignFolder &out);

private:
  Error addStats(StringRef path, const CampaignStats &more);
  Error addFinding(const std::string &path);
  Error addPrograms(StringRef path, StringRef subfolder);
  Error writeFindings(const CampaignFolder &out, const Counts &counts);
  Error writePrograms(const CampaignFolder &out);
  void finishStats(const Counts &counts);

  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::string firstPath;
  Merged merged;
  RunLedger ledger;
  DenseSet<uint64_t> features;
  std::map<std::string, Candidate> findings;
  /// By their paths below a campaign folder. A name is a hash of the text.
  std::map<std::string, SavedProgram> programs;
};

} // namespace

/// For the figures that do not add up; `RunLedger` has those that do.
Error Merger::addStats(StringRef path, const CampaignStats &more) {
  CampaignStats &stats = merged.stats;
  if (firstPath.empty()) {
    firstPath = path;
    stats = more;
  }
  if (more.target != stats.target || more.version != stats.version)
    return createStringError(
        "'" + path + "' holds a campaign on " + more.target + " " +
        more.version + ", but '" + firstPath + "' one on " + stats.target +
        " " + stats.version + "; 'assay compare' is for two versions");
  for (const auto &[name, fired] : more.patterns)
    stats.patterns[name] |= fired;
  return Error::success();
}

Error Merger::addFinding(const std::string &path) {
  Expected<Finding> finding = loadFinding(path, *context);
  if (!finding)
    return finding.takeError();
  finding->verdict.input.reset();
  Candidate next{{finding->id, path, finding->pipeline, finding->verdict,
                  countOps(*finding->program.module)}};
  if (Error error = readFindingRecord(path).moveInto(next.record))
    return error;
  next.program = printProgram(*finding->program.module, finding->pipeline,
                              finding->program.trials.front().input);
  Candidate &best = findings.try_emplace(finding->id, next).first->second;
  best.causes.insert(finding->verdict.cause);
  if (const json::Array *causes = next.record.getArray(kAllCauses))
    for (const json::Value &cause : *causes)
      best.causes.emplace(cause.getAsString().value_or(""));
  if (next.rank() < best.rank()) {
    next.causes = std::move(best.causes);
    best = std::move(next);
  }
  return Error::success();
}

Error Merger::addPrograms(StringRef path, StringRef subfolder) {
  Expected<std::vector<std::string>> files = listFolder(path + "/" + subfolder);
  if (!files)
    return files.takeError();
  for (const std::string &file : *files) {
    if (!file.ends_with(".mlir"))
      continue;
    Expected<std::string> text = readTextFile(file);
    if (!text)
      return text.takeError();
    programs.try_emplace(
        programName(subfolder, *text),
        SavedProgram{file, text->size(),
                     subfolder == "corpus" ? featuresOf(*text) : std::nullopt});
  }
  return Error::success();
}

Error Merger::read(StringRef path) {
  CampaignFiles files(path.str());
  std::optional<CampaignStats> stats;
  if (Error error = files.loadStats().moveInto(stats))
    return error;
  if (!stats)
    return createStringError("'" + path +
                             "' has no stats.json; give folders that 'assay "
                             "fuzz --out' wrote");
  if (Error error = addStats(path, *stats))
    return error;
  RunLedger runs;
  if (Error error = files.loadRuns().moveInto(runs))
    return error;
  ledger.unite(runs);
  DenseSet<uint64_t> reached;
  if (Error error = files.loadFeatures().moveInto(reached))
    return error;
  features.insert_range(reached);
  std::vector<std::string> folders;
  if (Error error = listFindings(path).moveInto(folders))
    return error;
  for (const std::string &folder : folders)
    if (Error error = addFinding(folder))
      return error;
  for (StringRef subfolder : kProgramFolders)
    if (Error error = addPrograms(path, subfolder))
      return error;
  return Error::success();
}

Error Merger::writeFindings(const CampaignFolder &out, const Counts &counts) {
  for (auto &[id, best] : findings) {
    if (auto seen = counts.find(timesSeenKey(id)); seen != counts.end())
      best.summary.timesSeen = std::max(seen->second, 1.0);
    json::Object record = best.record;
    record["times_seen"] = best.summary.timesSeen;
    if (best.causes.size() > 1)
      record[kAllCauses] = json::Array(best.causes);
    std::string from = std::exchange(best.summary.folder, out.findingPath(id));
    if (from != best.summary.folder || record != best.record)
      if (Error error =
              copyFinding(from, best.summary.folder, std::move(record)))
        return error;
    merged.findings.push_back(best.summary);
  }
  sort(merged.findings, [](const FindingSummary &a, const FindingSummary &b) {
    return std::tie(a.verdict.kind, a.verdict.cause, a.id) <
           std::tie(b.verdict.kind, b.verdict.cause, b.id);
  });
  return Error::success();
}

Error Merger::writePrograms(const CampaignFolder &out) {
  std::vector<std::pair<StringRef, const SavedProgram *>> all;
  all.reserve(programs.size());
  for (const auto &[name, program] : programs)
    all.emplace_back(name, &program);
  sort(all, [](const auto &a, const auto &b) {
    return std::tie(a.second->bytes, a.first) <
           std::tie(b.second->bytes, b.first);
  });
  std::vector<std::vector<uint64_t>> sets;
  for (const SavedProgram *program : make_second_range(all))
    sets.push_back(program->features.value_or(std::vector<uint64_t>()));
  BitVector cover = smallCover(sets);

  std::string ownFiles = out.path() + "/";
  std::vector<StringRef> needless;
  for (auto [index, entry] : enumerate(all)) {
    auto [name, program] = entry;
    StringRef subfolder = name.split('/').first;
    bool isKept = cover[index] || !program->features,
         isThere = sys::path::parent_path(program->path) ==
                   (ownFiles + subfolder).str();
    merged.corpusFiles += subfolder == "corpus";
    merged.corpusFilesKept += subfolder == "corpus" && isKept;
    if (isThere && !isKept)
      needless.push_back(program->path);
    if (isThere || !isKept)
      continue;
    Expected<std::string> text = readFile(program->path);
    if (Error error =
            text ? out.saveProgram(subfolder, *text) : text.takeError())
      return error;
  }
  // Only now is all that they reach in other files.
  for (StringRef path : needless)
    if (std::error_code error = sys::fs::remove(path))
      return createFileError(path, error);
  return Error::success();
}

void Merger::finishStats(const Counts &counts) {
  CampaignStats &stats = merged.stats;
  setCounts(stats, counts);
  uint64_t causes = count_if(make_second_range(findings), [](const auto &one) {
    return one.summary.verdict.status == Verdict::Status::Finding;
  });
  // The plot shows the other campaigns as if they had run after the first.
  if (stats.timeline.empty() || stats.timeline.back().programs < stats.programs)
    stats.timeline.push_back(
        {stats.seconds, stats.programs, causes, features.size()});
}

Expected<Merged> Merger::write(const CampaignFolder &out) {
  Counts counts = ledger.total();
  finishStats(counts);
  // All counts follow from the ledger, so a merge that is cut short after this
  // is mended by running it again. The figures say whose findings follow.
  if (Error error = out.saveRuns(ledger))
    return error;
  if (Error error = out.saveStats(merged.stats))
    return error;
  if (Error error = writeFindings(out, counts))
    return error;
  if (Error error = writePrograms(out))
    return error;
  if (Error error = out.saveFeatures(features))
    return error;
  return std::move(merged);
}

Expected<Merged> assay::mergeCampaigns(StringRef out,
                                       ArrayRef<std::string> inputs) {
  Merger merger;
  std::unique_ptr<CampaignFolder> folder;
  // A new folder is made only once the inputs are known to be good.
  bool exists = sys::fs::exists(out);
  if (exists)
    if (Error error = CampaignFolder::lock(out).moveInto(folder))
      return error;
  if (sys::fs::exists(out + "/stats.json"))
    if (Error error = merger.read(folder->path()))
      return error;
  for (const std::string &input : inputs)
    if (Error error = merger.read(input))
      return error;
  if (!exists)
    if (Error error = CampaignFolder::lock(out).moveInto(folder))
      return error;
  return merger.write(*folder);
}
