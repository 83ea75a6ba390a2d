// Arithmetic on the concrete shapes of tensors at run time.

#ifndef ASSAY_ORACLES_TENSOR_SHAPE_H
#define ASSAY_ORACLES_TENSOR_SHAPE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <optional>
#include <string>

namespace assay {

using Shape = llvm::SmallVector<int64_t, 4>;
using Dims = llvm::ArrayRef<int64_t>;

/// No tensor is made with more elements than this.
constexpr int64_t kMaxElements = int64_t(1) << 26;

/// Stops the evaluation on a negative size, and on a count that overflows.
int64_t elementCount(Dims shape);
/// Stops as `Limit` on a shape of more than `kMaxElements`.
void requireWithinLimit(Dims shape);
/// The distance in elements between neighbours along each axis.
Shape rowMajorStrides(Dims shape);
std::optional<Shape> broadcastShapes(Dims left, Dims right);
/// The strides that read a tensor of shape `from` as one of shape `to`.
Shape broadcastStrides(Dims from, Dims to);
/// `[2,3]`
std::string toString(Dims shape);

} // namespace assay

#endif // ASSAY_ORACLES_TENSOR_SHAPE_H
