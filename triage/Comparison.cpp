#include "triage/Comparison.h"

#include "triage/Grouping.h"
#include "triage/Replay.h"
#include "triage/SavedFinding.h"

#include <map>

using namespace assay;
using namespace llvm;
using Status = ComparedFinding::Status;

namespace {

struct Saved {
  std::string folder;
  Finding finding;
};
using SavedById = std::map<std::string, Saved>;

Error load(const Version &version, mlir::MLIRContext &context, SavedById &all) {
  Expected<std::vector<std::string>> folders = listFindings(version.campaign);
  if (!folders)
    return folders.takeError();
  std::string running = version.examiner.target.version();
  for (const std::string &folder : *folders) {
    Expected<json::Object> record = readFindingRecord(folder);
    if (!record)
      return record.takeError();
    if (StringRef saved = record->getString("target_version").value_or(running);
        saved != running)
      return createStringError(
          "'" + version.campaign + "' holds findings of " + saved + ", not " +
          running +
          "; name each campaign's own compiler, with --old-tensorflow and "
          "--new-tensorflow");
    Expected<Finding> finding = loadFinding(folder, context);
    if (!finding)
      return finding.takeError();
    std::string id = finding->id;
    all.try_emplace(id, Saved{folder, std::move(*finding)});
  }
  return Error::success();
}

/// `own` is the replay on the version whose campaign holds the finding.
Status classify(Replay &own, const Replay &other, Status ifAbsent) {
  if (other.status == Replay::Status::StillFailing)
    return Status::Both;
  if (own.status == Replay::Status::Fixed)
    own.verdict = Verdict::inconclusive(
        "the fault does not show again on the version that had it");
  if (!own.verdict.isFault() || other.status == Replay::Status::Inconclusive)
    return Status::Inconclusive;
  // A note is no trace of a finding.
  if (!other.verdict.isFault() ||
      (own.verdict.status == Verdict::Status::Finding &&
       other.verdict.status == Verdict::Status::Note))
    return ifAbsent;
  bool sameFault = (!own.id.empty() && own.id == other.id) ||
                   (own.verdict.cause == other.verdict.cause &&
                    classOf(*own.verdict.kind) == classOf(*other.verdict.kind));
  return sameFault ? Status::Both : Status::Changed;
}

} // namespace

Expected<std::vector<ComparedFinding>>
assay::compareVersions(const Version &older, const Version &newer,
                       mlir::MLIRContext &context) {
  SavedById olds, news;
  if (Error error = load(older, context, olds))
    return error;
  if (Error error = load(newer, context, news))
    return error;
  std::vector<ComparedFinding> all;
  auto replayOnBoth = [&](Saved &saved, Status ifAbsent) {
    Replay then = replay(older.examiner, saved.finding),
           now = replay(newer.examiner, saved.finding);
    Status status = ifAbsent == Status::New ? classify(now, then, ifAbsent)
                                            : classify(then, now, ifAbsent);
    all.push_back({status, saved.finding.id, saved.folder, then.verdict,
                   now.verdict, now.id,
                   status == Status::Both ||
                       (status != Status::New && olds.contains(now.id))});
  };
  for (auto &[id, saved] : news)
    if (auto old = olds.find(id); old != olds.end())
      all.push_back({Status::Both, id, saved.folder,
                     old->second.finding.verdict, saved.finding.verdict, id,
                     true});
    else
      replayOnBoth(saved, Status::New);
  for (auto &[id, saved] : olds)
    if (!news.contains(id))
      replayOnBoth(saved, Status::Fixed);
  sort(all, [](const ComparedFinding &a, const ComparedFinding &b) {
    return std::tie(a.status, a.id) < std::tie(b.status, b.id);
  });
  return all;
}

StringRef assay::nameOf(Status status) {
  static constexpr StringLiteral kNames[] = {"new", "changed", "fixed", "both",
                                             "inconclusive"};
  return kNames[unsigned(status)];
}
