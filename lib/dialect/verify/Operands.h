// What a check can learn about an operand, however malformed the program.

#ifndef ASSAY_LIB_DIALECT_VERIFY_OPERANDS_H
#define ASSAY_LIB_DIALECT_VERIFY_OPERANDS_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

#include <optional>

namespace assay::tf::verify {

constexpr int64_t unknown = mlir::ShapedType::kDynamic;

/// The declared type of `value`; null if it is unranked.
inline mlir::RankedTensorType declaredType(mlir::Value value) {
  return llvm::dyn_cast<mlir::RankedTensorType>(value.getType());
}

/// The same, but for a constant the type of its contents.
mlir::RankedTensorType knownType(mlir::Value value);

/// The elements of `value`, if it is a constant of integers.
std::optional<llvm::SmallVector<int64_t>> constantInts(mlir::Value value);

/// The size along `axis`; unknown if `type` is null or has no such axis.
inline int64_t sizeAt(mlir::RankedTensorType type, int64_t axis) {
  return type && axis >= 0 && axis < type.getRank() ? type.getDimSize(axis)
                                                    : unknown;
}

/// Whether two sizes are both known, and differ.
inline bool differ(int64_t a, int64_t b) {
  return a != unknown && b != unknown && a != b;
}

/// `a * b`, unknown if either is or if the product overflows.
int64_t times(int64_t a, int64_t b);

/// Checks that `axis` is one of `rank` axes, counted from either end.
mlir::LogicalResult axisWithin(mlir::Operation *op, int64_t axis, int64_t rank);

/// Checks that the first result may have `shape`.
mlir::LogicalResult resultShape(mlir::Operation *op,
                                llvm::ArrayRef<int64_t> shape);

} // namespace assay::tf::verify

#endif // ASSAY_LIB_DIALECT_VERIFY_OPERANDS_H
