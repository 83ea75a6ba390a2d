// Functions of float32 that work on several elements at a time.

#ifndef ASSAY_ORACLES_DOMAIN_VECTORFUNCTIONS_H
#define ASSAY_ORACLES_DOMAIN_VECTORFUNCTIONS_H

#include "oracles/domain/Domain.h"

namespace assay {

/// Writes `fn` of each of `in` to `out`, if it has a vector form. A result
/// depends neither on the element's position nor on the machine.
bool mapFloats(UnaryFn fn, llvm::ArrayRef<float> in, float *out);

} // namespace assay

#endif // ASSAY_ORACLES_DOMAIN_VECTORFUNCTIONS_H
