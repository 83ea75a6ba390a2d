// How closely TensorFlow's CPU kernels compute each primitive.

#ifndef ASSAY_ORACLES_DOMAIN_ACCURACY_H
#define ASSAY_ORACLES_DOMAIN_ACCURACY_H

#include "oracles/domain/Domain.h"

namespace assay {

/// Zero for a function that is exact or correctly rounded. For complex types
/// the relative part refers to the magnitude of the whole result.
Tolerance toleranceOf(UnaryFn fn, DType type);
Tolerance toleranceOf(BinaryFn fn, DType type);

inline bool isExact(Tolerance tolerance) {
  return tolerance.relative == 0 && tolerance.absolute == 0;
}

} // namespace assay

#endif // ASSAY_ORACLES_DOMAIN_ACCURACY_H
