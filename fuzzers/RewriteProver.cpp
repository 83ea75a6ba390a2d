#include "fuzzers/RewriteProver.h"

#include "fuzzers/RewriteFeatures.h"
#include "oracles/solver/Strengthen.h"

using namespace assay;

/// Kinds that have been tried get less of the time, to leave room for new ones.
constexpr double kShareForNew = 0.06, kShareForTried = 0.03;
/// Many easy questions find more than a few hard ones.
constexpr Budget kBudget = {.effort = 90'000,
                            .milliseconds = 100,
                            .samples = 32,
                            .explainDifferences = false};

void RewriteProver::consider(Program &program, Examination &result,
                             const Judge &judge, SolverStats &stats) {
  if (result.verdict.status != Verdict::Status::Passed)
    return;
  Clock::time_point now = Clock::now();
  auto features = rewriteFeatures(*program.module, *result.output.module,
                                  /*byElementType=*/true);
  double share = 0;
  for (uint64_t feature : features) {
    Sightings &kind = kinds[feature];
    if (++kind.seen >= kind.due)
      share = std::max(share, kind.due == 0 ? kShareForNew : kShareForTried);
  }
  if (spent >= (now - started) * share)
    return;
  for (uint64_t feature : features)
    if (Sightings &kind = kinds[feature]; kind.seen >= kind.due)
      kind.due = 2 * kind.seen;
  strengthen(result.verdict, program, result.output, judge, prover, kBudget);
  Clock::duration taken = Clock::now() - now;
  spent += taken;
  stats +=
      {1, result.verdict.status == Verdict::Status::Proved,
       result.verdict.isFault(), std::chrono::duration<double>(taken).count()};
}
