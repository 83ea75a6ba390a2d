// The steps of `tf-shape-inference`, and what they need from the dialect.

#ifndef ASSAY_LIB_TRANSFORMS_INFERENCE_INFERENCE_H
#define ASSAY_LIB_TRANSFORMS_INFERENCE_INFERENCE_H

#include "lib/transforms/Compiler.h"

namespace assay {

/// Describes the branches, loops and calls of `tf`, `func` and `cf`.
void addFlowFunctions(Compiler &compiler);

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
