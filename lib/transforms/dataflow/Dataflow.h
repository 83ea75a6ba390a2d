// Conversions between functional control flow, `_tf` and `tf_executor`.
//
// What cannot be converted gets a diagnostic at the op to blame, and stays as
// it was. docs/dataflow.md gives the meaning of a graph.

#ifndef ASSAY_LIB_TRANSFORMS_DATAFLOW_DATAFLOW_H
#define ASSAY_LIB_TRANSFORMS_DATAFLOW_DATAFLOW_H

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// Turns each function that holds a `tf_executor.graph` into `_tf`.
mlir::LogicalResult convertExecutorToControl(mlir::ModuleOp module);

/// Turns each `_tf` function into a `tf_executor.graph` of one-op islands.
mlir::LogicalResult convertControlToExecutor(mlir::ModuleOp module);

/// Turns each graph, of either dialect, into `tf` ops with functional If, Case
/// and While.
mlir::LogicalResult raiseControlFlow(mlir::ModuleOp module);

/// Turns each `tf` function into `_tf`, with its branches and loops inlined.
/// Private functions that served only as those are erased.
mlir::LogicalResult lowerControlFlow(mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_LIB_TRANSFORMS_DATAFLOW_DATAFLOW_H
