#include "fuzzers/Campaign.h"

#include "fuzzers/Job.h"
#include "lib/dialect/Dialects.h"
#include "triage/SavedFinding.h"
#include "llvm/Support/thread.h"

#include <ctime>
#include <random>

using namespace assay;
using namespace llvm;

namespace {

/// Large enough to pay off a call's millisecond, and small enough that a bad
/// program, which spoils its call, costs little.
constexpr uint64_t kOpsPerBatch = 1280;
/// One batch in this many is compiled twice, to check the invariants.
constexpr uint64_t kInvariantPeriod = 16;
constexpr double kSecondsBetweenSaves = 2;
constexpr size_t kMaxMoments = 256, kMaxExamples = 64;
/// MLIR's parser and printer recurse, and a thread's default stack may be
/// small.
constexpr unsigned kStackBytes = 64 << 20;

FindingSummary summarize(const Finding &finding, std::string folder) {
  FindingSummary summary{finding.id, std::move(folder), finding.pipeline,
                         finding.verdict, countOps(*finding.program.module)};
  summary.verdict.input.reset();
  return summary;
}

double ownCpuSeconds() { return double(std::clock()) / CLOCKS_PER_SEC; }

} // namespace

Expected<std::unique_ptr<Campaign>> Campaign::open(CampaignOptions options) {
  std::unique_ptr<Campaign> campaign(new Campaign(std::move(options)));
  if (Error error = CampaignFolder::open(campaign->settings.folder)
                        .moveInto(campaign->folder))
    return error;
  if (Error error = campaign->resume())
    return error;
  return campaign;
}

Error Campaign::resume() {
  std::optional<CampaignStats> saved;
  std::vector<std::string> paths;
  if (Error error = folder->loadStats().moveInto(saved))
    return error;
  if (Error error = folder->loadFeatures().moveInto(features))
    return error;
  if (Error error = listFindings(folder->path()).moveInto(paths))
    return error;
  if (saved)
    figures = std::move(*saved);
  uint64_t seed =
      settings.seed.value_or(saved ? figures.seed : std::random_device()());
  if (std::exchange(figures.seed, seed) != seed)
    figures.nextProgram = 0;
  secondsBefore = figures.seconds;

  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  for (const std::string &path : paths) {
    Expected<Finding> finding = loadFinding(path, *context);
    if (!finding)
      return finding.takeError();
    Expected<json::Object> record = readFindingRecord(path);
    if (!record)
      return record.takeError();
    FindingSummary &summary = known[finding->id] = summarize(*finding, path);
    summary.timesSeen = record->getInteger("times_seen").value_or(1);
    steering.learn(*finding, *finding->program.module);
  }
  return Error::success();
}

Error Campaign::run(Listener newListener) {
  listener = std::move(newListener);
  started = std::chrono::steady_clock::now();
  ownCpuSeen = ownCpuSeconds();
  std::vector<std::unique_ptr<Target>> targets(settings.jobs);
  for (std::unique_ptr<Target> &target : targets)
    if (Error error = settings.makeTarget().moveInto(target))
      return error;
  // Findings of two compilers in one folder would be taken for one's.
  std::string version = targets[0]->version();
  if (!figures.target.empty() &&
      (figures.target != settings.targetName || figures.version != version))
    return createStringError("'" + folder->path() + "' holds a campaign on " +
                             figures.target + " " + figures.version + ", not " +
                             settings.targetName + " " + version +
                             "; give this one another --out");
  figures.target = settings.targetName;
  figures.version = version;
  save();

  std::vector<llvm::thread> threads;
  threads.reserve(targets.size());
  for (std::unique_ptr<Target> &target : targets)
    threads.emplace_back(std::optional(kStackBytes),
                         [&] { runJob(*this, *target); });
  for (llvm::thread &thread : threads)
    thread.join();
  updateClocks();
  save();
  return failure ? createStringError(*failure) : Error::success();
}

void Campaign::check(Error error) {
  if (!error)
    return;
  std::string message = toString(std::move(error));
  failure = failure.value_or(message);
  requestStop();
}

void Campaign::updateClocks() {
  figures.seconds =
      secondsBefore +
      std::chrono::duration<double>(std::chrono::steady_clock::now() - started)
          .count();
  double now = ownCpuSeconds();
  figures.cpuSeconds += now - std::exchange(ownCpuSeen, now);
}

size_t Campaign::count(Verdict::Status status) const {
  return count_if(known, [&](const auto &entry) {
    return entry.second.verdict.status == status;
  });
}

void Campaign::save() {
  // Dropping the moment whose neighbours are closest keeps the plot even.
  auto &timeline = figures.timeline;
  if (timeline.size() >= kMaxMoments) {
    auto span = [&](size_t i) {
      return timeline[i + 1].seconds - timeline[i - 1].seconds;
    };
    size_t closest = 1;
    for (size_t i = 2; i + 1 < timeline.size(); ++i)
      closest = span(i) < span(closest) ? i : closest;
    timeline.erase(timeline.begin() + closest);
  }
  timeline.push_back({figures.seconds, figures.programs,
                      count(Verdict::Status::Finding), features.size()});
  for (StringRef id : unsavedCounts.keys())
    check(setTimesSeen(folder->findingPath(id),
                       known.find(id)->second.timesSeen));
  unsavedCounts.clear();
  check(folder->saveFeatures(features));
  check(folder->saveStats(figures));
  lastSaved = figures.seconds;
}

std::vector<FindingSummary> Campaign::findings() const {
  std::vector<FindingSummary> all;
  append_range(all, make_second_range(known));
  sort(all, [](const FindingSummary &a, const FindingSummary &b) {
    return std::tie(a.verdict.kind, a.verdict.cause, a.id) <
           std::tie(b.verdict.kind, b.verdict.cause, b.id);
  });
  return all;
}

bool Campaign::isOver() const {
  return stopping ||
         (settings.time &&
          std::chrono::steady_clock::now() - started >= *settings.time);
}

std::optional<Campaign::Batch> Campaign::claimBatch() {
  std::lock_guard lock(mutex);
  uint64_t size = std::max<uint64_t>(kOpsPerBatch / settings.generator.ops, 1);
  if (settings.runs)
    size = std::min(size, *settings.runs - drawn);
  if (size == 0 || isOver())
    return std::nullopt;
  drawn += size;
  uint64_t first =
      std::exchange(figures.nextProgram, figures.nextProgram + size);
  auto [round, turn] = std::lldiv(batches++, settings.pipelines.size());
  return Batch{figures.seed,
               first,
               size,
               settings.pipelines[turn],
               round % kInvariantPeriod == 0,
               steering.under(settings.pipelines[turn])};
}

void Campaign::finishBatch(const Batch &batch, const Tally &tally) {
  std::lock_guard lock(mutex);
  figures.programs += tally.judgedSizes.size();
  figures.inconclusive += tally.inconclusive;
  figures.unreduced += tally.unreduced;
  figures.solver += tally.solver;
  for (size_t size : tally.judgedSizes)
    ++figures.sizes[size];
  steering.relax(batch.steering, tally.judgedSizes.size());
  updateClocks();
  if (figures.seconds - lastSaved >= kSecondsBetweenSaves)
    save();
  listener.onProgress(figures, count(Verdict::Status::Finding),
                      count(Verdict::Status::Note));
}

bool Campaign::addFeatures(ArrayRef<uint64_t> seen) {
  std::lock_guard lock(mutex);
  size_t before = features.size();
  features.insert_range(seen);
  return features.size() > before;
}

void Campaign::addToCorpus(StringRef text) {
  std::lock_guard lock(mutex);
  check(folder->saveProgram("corpus", text));
}

void Campaign::addKernelCrash(StringRef op, StringRef text) {
  std::lock_guard lock(mutex);
  ++figures.kernelCrashes;
  if (savedExamples.insert(op).second)
    check(folder->saveProgram("kernel-crashes", text));
}

void Campaign::addInconclusive(StringRef reason, StringRef text) {
  std::lock_guard lock(mutex);
  constexpr size_t kTellingLength = 70;
  if (savedExamples.size() < kMaxExamples &&
      savedExamples.insert(reason.take_front(kTellingLength)).second)
    check(folder->saveProgram("inconclusive", text));
}

bool Campaign::isKnown(StringRef id) {
  std::lock_guard lock(mutex);
  return known.contains(id);
}

void Campaign::addFinding(const Finding &finding, mlir::ModuleOp source) {
  std::lock_guard lock(mutex);
  steering.learn(finding, source);
  if (auto found = known.find(finding.id); found != known.end()) {
    ++found->second.timesSeen;
    unsavedCounts.insert(finding.id);
    return;
  }
  std::string path = folder->findingPath(finding.id);
  if (Error error =
          saveFinding(path, finding, figures.version, figures.seconds))
    return check(std::move(error));
  FindingSummary &summary = known[finding.id] = summarize(finding, path);
  listener.onNewFinding(summary);
}

bool Campaign::resemblesKnown(const Program &program, Kind kind) {
  std::lock_guard lock(mutex);
  return steering.reinforce(*program.module, kind);
}

void Campaign::addWorkerTime(double cpuSeconds) {
  std::lock_guard lock(mutex);
  figures.cpuSeconds += cpuSeconds;
}
