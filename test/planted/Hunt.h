// An ordinary campaign against one planted fault.

#ifndef ASSAY_TEST_PLANTED_HUNT_H
#define ASSAY_TEST_PLANTED_HUNT_H

#include "fuzzers/Campaign.h"
#include "test/planted/PlantedFaults.h"

namespace assay {

struct Hunt {
  /// The kind of the finding that has the fault's cause, if there was one.
  std::optional<Kind> kind;
  /// Programs judged, to the end of the last batch.
  uint64_t programs = 0;
  /// What was blamed for the findings before it.
  std::vector<std::string> otherCauses;
};

/// Stops at the fault, or after `runs` programs. The campaign is given the
/// faulty target, and is told nothing of the fault.
llvm::Expected<Hunt> hunt(const PlantedFault &fault, uint64_t seed,
                          uint64_t runs);

} // namespace assay

#endif // ASSAY_TEST_PLANTED_HUNT_H
