// What each run of `fuzz` has added to a campaign's counts. Copies and merges
// carry it along, so that a merge counts each run once however it arrives.

#ifndef ASSAY_FUZZERS_RUNLEDGER_H
#define ASSAY_FUZZERS_RUNLEDGER_H

#include "fuzzers/CampaignStats.h"

namespace assay {

/// The figures that add up, by name. Doubles hold counts exactly up to 2^53.
using Counts = std::map<std::string, double>;

Counts countsOf(CampaignStats stats);
void setCounts(CampaignStats &stats, const Counts &counts);
/// The name under which `Counts` holds how often a finding was seen.
inline std::string timesSeenKey(llvm::StringRef id) {
  return "seen/" + id.str();
}

struct RunLedger {
  /// The runs that are over, by their ids.
  std::map<std::string, Counts> runs;
  /// The run that the folder's counts may have grown by since `start`.
  std::string openRun;
  Counts start;

  /// Ends the open run, given the folder's counts.
  void close(const Counts &now);
  /// Of two records of one run, the later one has the larger counts.
  void unite(const RunLedger &other);
  Counts total() const;
};

llvm::json::Value toJSON(const RunLedger &ledger);
bool fromJSON(const llvm::json::Value &value, RunLedger &ledger,
              llvm::json::Path path);

} // namespace assay

#endif // ASSAY_FUZZERS_RUNLEDGER_H
