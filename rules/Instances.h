// Chooses the instances on which a rule is tried for one element type.

#ifndef ASSAY_RULES_INSTANCES_H
#define ASSAY_RULES_INSTANCES_H

#include "rules/Instance.h"

namespace assay::rules {

struct Instances {
  /// Smallest first.
  std::vector<Instance> all;
  /// Why there are none.
  Miss miss;
  /// Whether constants, axes, sizes, indices or numeric attributes took several
  /// values, so that the instances cover only a few of endlessly many.
  bool drawsNumbers = false;
};

/// Covers the combinations of inner types and attributes that it meets, and
/// scalar, equal, broadcasting and empty shapes under static, dynamic and
/// unranked types.
Instances findInstances(const Rule &rule, Sampler &sampler, DType type,
                        mlir::MLIRContext &context, uint64_t seed);

} // namespace assay::rules

#endif // ASSAY_RULES_INSTANCES_H
