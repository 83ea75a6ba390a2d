#include "fuzzers/Job.h"

#include "fuzzers/RewriteFeatures.h"
#include "fuzzers/RewriteProver.h"
#include "lib/dialect/Dialects.h"
#include "triage/ProgramFile.h"

using namespace assay;
using Clock = std::chrono::steady_clock;

namespace {

/// Contexts and workers only grow, so both are replaced. A young context is
/// also quicker, since its tables fit the cache.
constexpr uint64_t kOpsPerContext = 10'000, kContextsPerWorker = 64;
/// The share of a job's time past which only findings that resemble no known
/// fault are reduced, and the share that notes get whatever findings take.
constexpr double kTriageShare = 0.08, kNoteShare = 0.03;

class Job {
public:
  Job(Campaign &campaign, Target &target)
      : campaign(campaign), examiner(target) {}

  /// False once the campaign is over.
  bool runEpoch();

private:
  void runBatch(Campaign::Batch &batch, mlir::MLIRContext &context);
  void followUp(const Program &program, llvm::StringRef pipeline,
                const Verdict &verdict, Campaign::Tally &tally);

  Campaign &campaign;
  Examiner examiner;
  PatternHints hints;
  RewriteProver prover;
  Clock::time_point started = Clock::now();
  Clock::duration triageTime{}, noteTime{};
};

} // namespace

void Job::followUp(const Program &program, llvm::StringRef pipeline,
                   const Verdict &verdict, Campaign::Tally &tally) {
  Clock::time_point now = Clock::now();
  bool isNote = verdict.status == Verdict::Status::Note;
  if (triageTime > (now - started) * kTriageShare &&
      (campaign.resemblesKnown(program, *verdict.kind) ||
       (isNote && noteTime > (now - started) * kNoteShare))) {
    ++tally.unreduced;
    return;
  }
  TriageOptions options{
      [&](llvm::StringRef id) { return campaign.isKnown(id); }, &hints};
  if (std::optional<Finding> finding =
          triage(examiner, program, pipeline, verdict, options))
    campaign.addFinding(*finding, *program.module);
  triageTime += Clock::now() - now;
  if (isNote)
    noteTime += Clock::now() - now;
}

void Job::runBatch(Campaign::Batch &batch, mlir::MLIRContext &context) {
  const CampaignOptions &options = campaign.options();
  std::vector<Program> programs;
  for (uint64_t index = batch.first; index < batch.first + batch.count;
       ++index) {
    Choices choices(batch.seed, index * options.shards + options.shard),
        luck(~batch.seed, index);
    programs.push_back(
        batch.steering.generate(context, choices, options.generator, luck));
  }

  Campaign::Tally tally;
  for (auto [program, result] :
       llvm::zip_equal(programs, examiner.examine(programs, batch.pipeline,
                                                  batch.checkInvariants))) {
    if (!campaign.isOver())
      prover.consider(program, result, examiner.judge, tally.solver);
    const Verdict &verdict = result.verdict;
    auto text = [&] {
      return printProgram(*program.module, batch.pipeline,
                          verdict.input ? *verdict.input
                                        : program.trials.front().input);
    };
    if (verdict.status == Verdict::Status::Inconclusive) {
      ++tally.inconclusive;
      if (verdict.kind == Kind::KernelCrash)
        campaign.addKernelCrash(
            llvm::StringRef(verdict.reason).split(':').first, text());
      else
        campaign.addInconclusive(verdict.reason, text());
      continue;
    }
    tally.judgedSizes.push_back(countOps(*program.module));
    if (result.output.module && campaign.addFeatures(rewriteFeatures(
                                    *program.module, *result.output.module)))
      campaign.addToCorpus(text());
    if (verdict.isFault() && !campaign.isOver())
      followUp(program, batch.pipeline, verdict, tally);
  }
  campaign.finishBatch(batch, tally);
}

bool Job::runEpoch() {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  for (uint64_t ops = 0; ops < kOpsPerContext;) {
    std::optional<Campaign::Batch> batch = campaign.claimBatch();
    if (!batch)
      return false;
    runBatch(*batch, *context);
    ops += batch->count * campaign.options().generator.ops;
  }
  return true;
}

void assay::runJob(Campaign &campaign, Target &target) {
  Job job(campaign, target);
  for (bool more = true; more;) {
    for (uint64_t epoch = 0; more && epoch < kContextsPerWorker; ++epoch)
      more = job.runEpoch();
    campaign.addWorkerTime(target.recycle());
  }
}
