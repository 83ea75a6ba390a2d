// What the nodes of `_tf` and `tf_executor` have in common.

#ifndef ASSAY_LIB_DIALECT_CONTROL_NODERULES_H
#define ASSAY_LIB_DIALECT_CONTROL_NODERULES_H

#include "mlir/IR/Operation.h"

namespace assay {

/// Whether `type` is the control type of either dialect.
bool isControlType(mlir::Type type);

/// The operands before the trailing control edges, and those edges.
mlir::OperandRange dataOperands(mlir::Operation *node);
mlir::OperandRange controlOperands(mlir::Operation *node);

/// The results before the last, control one.
mlir::ResultRange dataResults(mlir::Operation *node);

inline mlir::Value controlResult(mlir::Operation *node) {
  return node->getResults().back();
}

mlir::LogicalResult verifyControlsLast(mlir::Operation *node);

/// Checks that each of `outputs` can hold `input`.
mlir::LogicalResult verifyForwards(mlir::Operation *node, mlir::Value input,
                                   mlir::ValueRange outputs);

mlir::LogicalResult verifyMerge(mlir::Operation *merge);

mlir::LogicalResult verifyBackEdge(mlir::Operation *source,
                                   mlir::Operation *sink, mlir::Value input);

} // namespace assay

#endif // ASSAY_LIB_DIALECT_CONTROL_NODERULES_H
