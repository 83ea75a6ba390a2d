// The figures of a campaign, which are also what it resumes from.

#ifndef ASSAY_FUZZERS_CAMPAIGNSTATS_H
#define ASSAY_FUZZERS_CAMPAIGNSTATS_H

#include "llvm/Support/JSON.h"

#include <map>

namespace assay {

/// The programs that went to the solver after passing on their inputs.
struct SolverStats {
  uint64_t programs = 0, proved = 0, refuted = 0;
  double seconds = 0;

  void operator+=(const SolverStats &other);
};

struct CampaignStats {
  static constexpr int64_t kFormat = 1;

  struct Moment {
    double seconds;
    uint64_t programs, causes, coverage;
  };

  uint64_t seed = 0;
  std::string target, version;
  /// The index of the first program not yet drawn.
  uint64_t nextProgram = 0;
  /// Compiled and judged.
  uint64_t programs = 0;
  /// Drawn, but refused by the target or not judged for another reason.
  uint64_t inconclusive = 0;
  uint64_t kernelCrashes = 0;
  /// Notes, and likely repeats of known findings, that there was no time for.
  uint64_t unreduced = 0;
  double seconds = 0, cpuSeconds = 0;
  SolverStats solver;
  /// How many of `programs` had each number of ops.
  std::map<uint64_t, uint64_t> sizes;
  std::vector<Moment> timeline;
  /// Whether each canonicalization pattern has fired, if the target can tell.
  std::map<std::string, bool> patterns;

  uint64_t medianOps() const;
};

llvm::json::Value toJSON(const CampaignStats &stats);
bool fromJSON(const llvm::json::Value &value, CampaignStats &stats,
              llvm::json::Path path);

} // namespace assay

#endif // ASSAY_FUZZERS_CAMPAIGNSTATS_H
