#include "fuzzers/Job.h"

#include "fuzzers/CoverageTable.h"
#include "fuzzers/Drawing.h"
#include "fuzzers/RewriteFeatures.h"
#include "lib/dialect/Dialects.h"
#include "oracles/solver/Prover.h"
#include "oracles/solver/Strengthen.h"
#include "triage/ProgramFile.h"

#include <malloc.h>

using namespace assay;

namespace {

/// Contexts, solvers and workers only grow, so all are replaced. A young
/// context is also quicker, since its tables fit the cache.
constexpr uint64_t kBatchesPerContext = 8, kTasksPerWorker = 256;
/// Many easy questions find more than a few hard ones.
constexpr Budget kProofBudget = {.effort = 90'000,
                                 .milliseconds = 100,
                                 .samples = 32,
                                 .explainDifferences = false};

/// A program of a batch, and what became of it.
struct Subject {
  Program &program;
  Examination &result;
  std::vector<uint64_t> features;
};

class Job {
public:
  Job(Campaign &campaign, Target &target)
      : campaign(campaign), examiner(target), units(target.watchCoverage()) {}

  void run(Batch &batch);
  void run(Inquiry &inquiry);
  /// Gives back the memory that has built up.
  void recycle();

private:
  void proveRarest(llvm::MutableArrayRef<Subject> subjects, Batch &batch);
  void report(Subject &subject, Batch &batch);

  Campaign &campaign;
  Examiner examiner;
  llvm::ArrayRef<CodeUnit> units;
  PatternHints hints;
  std::optional<Prover> prover{std::in_place};
  std::unique_ptr<mlir::MLIRContext> context;
  uint64_t batches = 0;
};

} // namespace

/// The solver gets one program a batch: that whose rewrite it has seen least.
void Job::proveRarest(llvm::MutableArrayRef<Subject> subjects, Batch &batch) {
  Subject *rarest = nullptr;
  unsigned fewestProofs = ~0U;
  for (Subject &subject : subjects)
    for (uint64_t feature : subject.features)
      if (subject.result.verdict.status == Verdict::Status::Passed &&
          batch.proofCounts.lookup(feature) < fewestProofs) {
        rarest = &subject;
        fewestProofs = batch.proofCounts.lookup(feature);
      }
  if (!rarest)
    return;
  auto &[output, verdict] = rarest->result;
  auto start = std::chrono::steady_clock::now();
  strengthen(verdict, rarest->program, output, examiner.judge, *prover,
             kProofBudget);
  std::chrono::duration<double> taken =
      std::chrono::steady_clock::now() - start;
  batch.proved = rarest->features;
  batch.solver = {1, verdict.status == Verdict::Status::Proved,
                  verdict.isFault(), taken.count()};
}

void Job::report(Subject &subject, Batch &batch) {
  auto &[program, result, features] = subject;
  Verdict &verdict = result.verdict;
  auto text = [&] {
    return printProgram(*program.module, batch.pipeline,
                        verdict.input ? *verdict.input
                                      : program.trials.front().input);
  };
  bool isJudged = verdict.status != Verdict::Status::Inconclusive;
  if (isJudged)
    batch.sizes.push_back(countOps(*program.module));
  else
    batch.unjudged.push_back(
        {verdict.reason, text(), verdict.kind == Kind::KernelCrash});

  std::vector<uint64_t> rewrites = coarsen(features);
  llvm::append_range(batch.rewrites, rewrites);
  for (uint32_t block : result.output.reached)
    features.push_back(featureOfBlock(units, block));
  examiner.target.retire(result.output.reached);
  if (campaign.isAnyNew(features)) {
    llvm::sort(features);
    features.erase(llvm::unique(features), features.end());
    batch.discoveries.push_back(
        {text(), features,
         isJudged && verdict.status != Verdict::Status::Finding});
  }

  if (isJudged && verdict.isFault()) {
    Suspect suspect{text(),
                    batch.pipeline,
                    verdict,
                    verdict.input.has_value(),
                    sketchOf(*program.module),
                    std::move(rewrites)};
    suspect.verdict.input.reset();
    batch.suspects.push_back(std::move(suspect));
  }
}

void Job::run(Batch &batch) {
  if (batches++ % kBatchesPerContext == 0)
    context = makeContext();
  std::vector<Program> programs =
      drawPrograms(batch, campaign.options(), *context);
  std::vector<Examination> results =
      examiner.examine(programs, batch.pipeline, batch.checkInvariants);
  std::vector<Subject> subjects;
  for (auto [program, result] : llvm::zip_equal(programs, results)) {
    subjects.push_back({program, result});
    if (result.output.module)
      subjects.back().features =
          rewriteFeatures(*program.module, *result.output.module);
  }
  proveRarest(subjects, batch);
  for (Subject &subject : subjects)
    report(subject, batch);
}

void Job::run(Inquiry &inquiry) {
  const Suspect &suspect = inquiry.suspect;
  inquiry.context = makeContext();
  std::optional<Program> program = parseProgram(suspect.text, *inquiry.context);
  if (!program || program->trials.empty())
    return;
  Verdict verdict = suspect.verdict;
  if (suspect.neededInput)
    verdict.input = program->trials.front().input;
  // Nearly every reduction ends within this, and no other holds up the end.
  constexpr std::chrono::seconds kGrace(5);
  auto lastInTime = std::chrono::steady_clock::now();
  bool isCutOff = false;
  auto interrupted = [&] {
    if (!campaign.isOver())
      lastInTime = std::chrono::steady_clock::now();
    return isCutOff = std::chrono::steady_clock::now() - lastInTime > kGrace;
  };
  TriageOptions options{
      [&](llvm::StringRef id) { return inquiry.knownIds.contains(id); }, &hints,
      interrupted};
  inquiry.finding =
      triage(examiner, *program, suspect.pipeline, verdict, options);
  if (isCutOff)
    inquiry.finding.reset();
  if (inquiry.finding)
    inquiry.lesson = Steering::lessonOf(*inquiry.finding, suspect.sketch);
}

void Job::recycle() {
  campaign.addWorkerTime(examiner.target.recycle());
  prover.emplace();
  malloc_trim(0);
}

void assay::runJob(Campaign &campaign, Target &target) {
  Job job(campaign, target);
  for (uint64_t tasks = 1; Task *task = campaign.claim(); ++tasks) {
    std::visit([&](auto &work) { job.run(work); }, *task);
    campaign.finish(*task);
    if (tasks % kTasksPerWorker == 0)
      job.recycle();
  }
  job.recycle();
}
