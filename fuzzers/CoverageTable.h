// How much of each function of a compiler some programs have reached.

#ifndef ASSAY_FUZZERS_COVERAGETABLE_H
#define ASSAY_FUZZERS_COVERAGETABLE_H

#include "targets/Coverage.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseSet.h"

namespace assay {

/// Tells the features of blocks from those of rewrites.
constexpr uint64_t kBlockFeatureBit = uint64_t(1) << 63;

/// The feature by which a campaign knows a block.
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
