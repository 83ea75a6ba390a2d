// The checks that the `tf` ops name in their declarations.

#ifndef ASSAY_LIB_DIALECT_VERIFY_CHECKS_H
#define ASSAY_LIB_DIALECT_VERIFY_CHECKS_H

#include "mlir/IR/Operation.h"

namespace assay::tf::verify {

using mlir::LogicalResult;
using mlir::Operation;

// Common.cpp. An unranked value passes every check of its rank.
LogicalResult rank(Operation *op, unsigned operand, int64_t rank);
LogicalResult minRank(Operation *op, unsigned operand, int64_t rank);
LogicalResult maxRank(Operation *op, unsigned operand, int64_t rank);
LogicalResult resultRank(Operation *op, unsigned result, int64_t rank);
/// Operands and results have one element type, `ref` aside.
LogicalResult sameElements(Operation *op);
/// The result's type is cast compatible with the first operand's.
LogicalResult keepsType(Operation *op);

} // namespace assay::tf::verify

#endif // ASSAY_LIB_DIALECT_VERIFY_CHECKS_H
