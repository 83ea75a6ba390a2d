#include "fuzzers/RewriteProver.h"

#include "fuzzers/RewriteFeatures.h"
#include "oracles/solver/Strengthen.h"

using namespace assay;

constexpr double kSolverShare = 0.1;
/// Many easy questions find more than a few hard ones.
constexpr Budget kBudget = {.effort = 90'000,
                            .milliseconds = 100,
                            .samples = 32,
                            .explainDifferences = false};

void RewriteProver::consider(Program &program, Examination &result,
                             const Judge &judge, SolverStats &stats) {
  Clock::time_point now = Clock::now();
  if (result.verdict.status != Verdict::Status::Passed ||
      spent > (now - started) * kSolverShare)
    return;
  bool isDue = false;
  for (uint64_t feature :
       rewriteFeatures(*program.module, *result.output.module,
                       /*byElementType=*/true)) {
    Sightings &kind = kinds[feature];
    if (++kind.seen == kind.due) {
      kind.due *= 2;
      isDue = true;
    }
  }
  if (!isDue)
    return;
  strengthen(result.verdict, program, result.output, judge, prover, kBudget);
  Clock::duration taken = Clock::now() - now;
  spent += taken;
  stats +=
      {1, result.verdict.status == Verdict::Status::Proved,
       result.verdict.isFault(), std::chrono::duration<double>(taken).count()};
}
