// Tensors as MLIR types, attributes and text.

#ifndef ASSAY_ORACLES_TENSOR_TENSORIR_H
#define ASSAY_ORACLES_TENSOR_TENSORIR_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "oracles/tensor/Tensor.h"

namespace assay {

/// Stops as `Unsupported` on anything but dense numbers.
Tensor tensorFromAttr(mlir::Attribute attr);
mlir::DenseElementsAttr toAttr(const Tensor &tensor,
                               mlir::MLIRContext *context);
mlir::RankedTensorType staticTypeOf(const Tensor &tensor,
                                    mlir::MLIRContext *context);

/// Whether a value of this declared type may be `tensor` at run time.
bool admits(mlir::Type type, const Tensor &tensor);

/// One element in the shortest form that reads back exactly: `-0.0`, `1+2j`.
std::string elementToString(const Tensor &tensor, int64_t index);
/// `float32[2] [1.0, nan]`, cut off after `maxElements`.
std::string toString(const Tensor &tensor, int64_t maxElements = 64);

} // namespace assay

#endif // ASSAY_ORACLES_TENSOR_TENSORIR_H
