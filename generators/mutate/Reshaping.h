// Walks a program, and gives it or a tensor other shapes or element types.

#ifndef ASSAY_GENERATORS_MUTATE_RESHAPING_H
#define ASSAY_GENERATORS_MUTATE_RESHAPING_H

#include "oracles/judge/Program.h"

namespace assay {

/// The elements of `tensor` over and over, or ones if it has none. A number
/// that `type` cannot hold becomes one that it can.
Tensor refilled(const Tensor &tensor, DType type, Dims shape);
inline Tensor refilled(const Tensor &tensor, Dims shape) {
  return refilled(tensor, tensor.dtype(), shape);
}

/// What a constant of plain numbers holds; null for any other value.
Tensor constantOf(mlir::Value value);
void setConstant(mlir::Value value, const Tensor &tensor);

/// Puts `change(size)` for each size in the program's types, constants and
/// inputs, and for each element of a short integer constant, which may be one.
void replaceSizes(Program &program,
                  llvm::function_ref<int64_t(int64_t)> change);

/// The ops of the module, each behind those inside it.
llvm::SmallVector<mlir::Operation *, 64> opsOf(const Program &program);
/// Visits the arguments and results in `scope`, in the order of the text.
void forEachValue(mlir::Operation *scope,
                  llvm::function_ref<void(mlir::Value)> visit);

} // namespace assay

#endif // ASSAY_GENERATORS_MUTATE_RESHAPING_H
