// How large a tensor the evaluations of this thread may make.

#ifndef ASSAY_ORACLES_TENSOR_ELEMENTLIMIT_H
#define ASSAY_ORACLES_TENSOR_ELEMENTLIMIT_H

#include "oracles/tensor/Shape.h"

namespace assay {

/// A search lowers this, so that a size which it drew costs no gigabytes.
inline thread_local int64_t elementLimit = kMaxElements;

} // namespace assay

#endif // ASSAY_ORACLES_TENSOR_ELEMENTLIMIT_H
