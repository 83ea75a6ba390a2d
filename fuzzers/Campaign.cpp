#include "fuzzers/Campaign.h"

#include "fuzzers/CorpusFile.h"
#include "fuzzers/CoverageTable.h"
#include "fuzzers/Job.h"
#include "lib/dialect/Dialects.h"
#include "triage/SavedFinding.h"
#include "llvm/Support/thread.h"

#include <ctime>
#include <random>

using namespace assay;
using namespace llvm;

namespace {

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
  if (const std::string &seeds = campaign->settings.seeds; !seeds.empty())
    if (Error error = campaign->planner.corpus.addSeeds(seeds))
      return error;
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
  if (Error error = planner.corpus.addSaved(folder->path() + "/corpus"))
    return error;
  if (saved)
    figures = std::move(*saved);
  uint64_t seed =
      settings.seed.value_or(saved ? figures.seed : std::random_device()());
  if (std::exchange(figures.seed, seed) != seed)
    figures.nextProgram = 0;
  secondsBefore = figures.seconds;
  planner.seed = seed;
  planner.nextProgram = figures.nextProgram;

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
    planner.knownIds.insert(finding->id);
    if (auto lesson = Steering::lessonOf(*finding, {}))
      planner.steering.learn(*lesson);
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
  copy_if(targets[0]->watchCoverage(), std::back_inserter(patterns),
          [](const CodeUnit &unit) {
            return unit.group == CodeUnit::Group::Pattern;
          });
  save();
  schedule.emplace([this] { return planner.plan(); },
                   [this](Task &task) {
                     std::visit([this](auto &work) { takeIn(work); }, task);
                   });

  std::vector<llvm::thread> threads;
  threads.reserve(targets.size());
  for (std::unique_ptr<Target> &target : targets)
    threads.emplace_back(std::optional(kStackBytes),
                         [&] { runJob(*this, *target); });
  for (llvm::thread &thread : threads)
    thread.join();
  updateClocks();
  schedule->close();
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
  if (featuresSaved != features.size() || features.empty()) {
    check(folder->saveFeatures(features));
    featuresSaved = features.size();
    for (const UnitCoverage &pattern : tabulate(patterns, features))
      figures.patterns[pattern.unit->name] |= pattern.fired;
  }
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

Task *Campaign::claim() {
  // A signal handler cannot wake a thread, so each looks for itself.
  constexpr std::chrono::milliseconds kBetweenLooks(50);
  std::unique_lock lock(mutex);
  while (!isOver() && !schedule->isEmpty()) {
    if (Task *task = schedule->claim())
      return task;
    taskFinished.wait_for(lock, kBetweenLooks);
  }
  return nullptr;
}

void Campaign::finish(Task &task) {
  std::lock_guard lock(mutex);
  updateClocks();
  schedule->finish(task);
  taskFinished.notify_all();
  if (figures.seconds - lastSaved >= kSecondsBetweenSaves)
    save();
  listener.onProgress(figures, count(Verdict::Status::Finding),
                      count(Verdict::Status::Note));
}

bool Campaign::isAnyNew(ArrayRef<uint64_t> seen) {
  std::lock_guard lock(mutex);
  return !all_of(seen,
                 [&](uint64_t feature) { return features.contains(feature); });
}

void Campaign::keepExample(const Batch::Unjudged &program) {
  constexpr size_t kTellingLength = 70;
  StringRef reason = program.reason;
  ++figures.inconclusive;
  figures.kernelCrashes += program.kernelDied;
  if (program.kernelDied) {
    if (savedExamples.insert(reason.split(':').first).second)
      check(folder->saveProgram("kernel-crashes", program.text));
  } else if (savedExamples.size() < kMaxExamples &&
             savedExamples.insert(reason.take_front(kTellingLength)).second) {
    check(folder->saveProgram("inconclusive", program.text));
  }
}

void Campaign::takeIn(Batch &batch) {
  figures.nextProgram = batch.first + batch.origins.size();
  figures.programs += batch.sizes.size();
  figures.unreduced += batch.suspects.size();
  figures.solver += batch.solver;
  for (size_t size : batch.sizes)
    ++figures.sizes[size];
  for (const Batch::Unjudged &program : batch.unjudged)
    keepExample(program);
  for (auto &[text, reached, isSound] : batch.discoveries) {
    // A job reports a block once, so whether it lists a known one is chance.
    erase_if(reached, [&](uint64_t feature) {
      return sortOf(feature) != FeatureSort::Rewrite &&
             features.contains(feature);
    });
    std::vector<uint64_t> fresh;
    copy_if(reached, std::back_inserter(fresh),
            [&](uint64_t feature) { return !features.contains(feature); });
    if (fresh.empty())
      continue;
    // Features count as reached only if their program is kept.
    if (Error error =
            folder->saveProgram("corpus", withFeatures(text, reached)))
      return check(std::move(error));
    features.insert_range(fresh);
    if (isSound)
      planner.adopt(std::move(text), batch.pipeline, std::move(fresh));
  }
  planner.learn(batch);
}

void Campaign::takeIn(Inquiry &inquiry) {
  if (!inquiry.finding)
    return;
  --figures.unreduced;
  const Finding &finding = *inquiry.finding;
  if (inquiry.lesson)
    planner.steering.learn(*inquiry.lesson);
  if (auto found = known.find(finding.id); found != known.end()) {
    ++found->second.timesSeen;
    unsavedCounts.insert(finding.id);
    return;
  }
  std::string path = folder->findingPath(finding.id);
  if (Error error =
          saveFinding(path, finding, figures.version, figures.seconds))
    return check(std::move(error));
  planner.knownIds.insert(finding.id);
  listener.onNewFinding(known[finding.id] = summarize(finding, path));
}

void Campaign::addWorkerTime(double cpuSeconds) {
  std::lock_guard lock(mutex);
  figures.cpuSeconds += cpuSeconds;
}
