// How far apart two concrete tensors are.

#ifndef ASSAY_ORACLES_TENSOR_COMPARE_H
#define ASSAY_ORACLES_TENSOR_COMPARE_H

#include "oracles/tensor/Tensor.h"

namespace assay {

/// In rising order of distance. All NaNs are the same value.
enum class Gap { None, ZeroSign, Elements, Shape };

Gap gapBetween(const Tensor &left, const Tensor &right);
Gap gapBetween(llvm::ArrayRef<Tensor> left, llvm::ArrayRef<Tensor> right);

} // namespace assay

#endif // ASSAY_ORACLES_TENSOR_COMPARE_H
