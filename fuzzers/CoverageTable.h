// How much of each function of a compiler some programs have reached.

#ifndef ASSAY_FUZZERS_COVERAGETABLE_H
#define ASSAY_FUZZERS_COVERAGETABLE_H

#include "targets/Coverage.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseSet.h"

namespace assay {

/// The top bits of a feature say what sort it is.
enum class FeatureSort : uint64_t { Rewrite, Firing, Block };
constexpr unsigned kFeatureSortShift = 62;
constexpr uint64_t makeFeature(FeatureSort sort, uint64_t hash) {
  return uint64_t(sort) << kFeatureSortShift |
         hash % (uint64_t(1) << kFeatureSortShift);
}
constexpr FeatureSort sortOf(uint64_t feature) {
  return FeatureSort(feature >> kFeatureSortShift);
}

/// The feature by which a campaign knows a block, or a pattern's firing.
uint64_t featureOfBlock(llvm::ArrayRef<CodeUnit> units, uint32_t block);

struct UnitCoverage {
  const CodeUnit *unit;
  uint32_t reached;
  /// For a pattern, whether it rewrote anything.
  bool fired;
};

/// A row for each unit, by group and then by name.
std::vector<UnitCoverage> tabulate(llvm::ArrayRef<CodeUnit> units,
                                   const llvm::DenseSet<uint64_t> &features);

llvm::StringRef nameOf(CodeUnit::Group group);

} // namespace assay

#endif // ASSAY_FUZZERS_COVERAGETABLE_H
