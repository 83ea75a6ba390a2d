// The steps of `tf-shape-inference`, and what they need from the dialect.

#ifndef ASSAY_LIB_TRANSFORMS_INFERENCE_INFERENCE_H
#define ASSAY_LIB_TRANSFORMS_INFERENCE_INFERENCE_H

#include "lib/transforms/Compiler.h"

namespace assay {

/// Describes the branches, loops and calls of `tf`, `func` and `cf`.
void addFlowFunctions(Compiler &compiler);

/// Describes the nodes of `_tf` and `tf_executor` that steer values.
void addDataflowFunctions(Compiler &compiler);

/// The shape function of `tf.Name` if `op` is a valid `_tf.Name`, else null.
const shapes::ShapeFunction *shapeFunctionOfNode(mlir::Operation *op,
                                                 const Compiler &compiler);

/// Builds a `tf.Cast`, or in a graph the node that stands for one.
mlir::Value buildCast(mlir::OpBuilder &builder, mlir::Location loc,
                      mlir::Type type, mlir::Value value);

/// Whether `value` comes from such a cast.
bool isCast(mlir::Value value);

/// Offers each op's shape function as `InferShapedTypeOpInterface`.
void attachInferenceInterfaces(mlir::MLIRContext *context);

/// Finds the least facts that satisfy the graph. Reports an error if a value
/// goes through more than `maxIterations` shapes.
mlir::LogicalResult solve(FlowGraph &graph, int64_t maxIterations);

/// Writes the facts into the IR, as far as its verifiers allow, and says
/// whether that changed anything.
bool refineTypes(FlowGraph &graph);

} // namespace assay

#endif // ASSAY_LIB_TRANSFORMS_INFERENCE_INFERENCE_H
