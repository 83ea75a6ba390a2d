// Converts functions from `tf_executor` to `_tf`.

#include "lib/transforms/dataflow/Dataflow.h"
#include "lib/transforms/dataflow/Flatten.h"
#include "lib/transforms/dataflow/Graphs.h"

using namespace mlir;
using namespace assay;
using namespace assay::dataflow;

/// `_tf` is flat and unordered, so it has no place for a region, nor for an op
/// that must run before or after the graph.
static LogicalResult checkFlattens(func::FuncOp function,
                                   tf_executor::GraphOp graph) {
  for (Operation &op : function.getOps())
    if (&op != graph && !isa<func::ReturnOp>(op) &&
        (op.getNumRegions() != 0 || hasSideEffects(&op)))
      return op.emitOpError("runs before or after the function's graph; move "
                            "it into an island of that graph");
  for (auto island : graph.getOps<tf_executor::IslandOp>())
    for (Operation &op : island.getOps())
      if (op.getNumRegions() != 0)
        return op.emitOpError("has regions, which `_tf` cannot hold; use "
                              "--tf-raise-control-flow and then "
                              "--tf-lower-control-flow");
  return success();
}

static LogicalResult convert(func::FuncOp function) {
  auto graphs = function.getOps<tf_executor::GraphOp>();
  if (graphs.empty())
    return success();
  tf_executor::GraphOp graph = *graphs.begin();
  if (failed(checkFlattens(function, graph)))
    return failure();

  Block nodes;
  OpBuilder builder(function.getContext());
  builder.setInsertionPointToEnd(&nodes);
  IRMapping mapping;
  for (Operation &op : function.front()) {
    if (&op == graph) {
      if (failed(flattenGraph(graph, builder, mapping)))
        return failure();
    } else if (isa<func::ReturnOp>(op)) {
      builder.clone(op, mapping);
    } else {
      Operation *node = tf_control::buildNode(
          builder, &op, mapValues(mapping, op.getOperands()), {});
      mapping.map(op.getResults(), dataResults(node));
    }
  }
  replaceOps(function.front(), nodes);
  return success();
}

LogicalResult assay::convertExecutorToControl(ModuleOp module) {
  module.getContext()->loadDialect<tf_control::ControlDialect>();
  return convertEach(definedFunctions(module), convert);
}
