// Picks the programs of a campaign that go to the solver.

#ifndef ASSAY_FUZZERS_REWRITEPROVER_H
#define ASSAY_FUZZERS_REWRITEPROVER_H

#include "fuzzers/CampaignStats.h"
#include "oracles/solver/Prover.h"
#include "triage/Examiner.h"

#include <chrono>

namespace assay {

/// A kind of rewrite goes to the solver when it is new, and then ever more
/// rarely, in a small share of the time. One job has one of these.
class RewriteProver {
public:
  /// May turn the verdict `passed` into `proved` or into a fault.
  void consider(Program &program, Examination &result, const Judge &judge,
                SolverStats &stats);

private:
  using Clock = std::chrono::steady_clock;
  struct Sightings {
    uint64_t seen = 0, due = 0;
  };

  Prover prover;
  llvm::DenseMap<uint64_t, Sightings> kinds;
  Clock::time_point started = Clock::now();
  Clock::duration spent{};
};

} // namespace assay

#endif // ASSAY_FUZZERS_REWRITEPROVER_H
