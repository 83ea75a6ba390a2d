// Copies a `tf_executor.graph` out as `_tf` nodes.

#ifndef ASSAY_LIB_TRANSFORMS_DATAFLOW_FLATTEN_H
#define ASSAY_LIB_TRANSFORMS_DATAFLOW_FLATTEN_H

#include "lib/dialect/executor/ExecutorOps.h"
#include "mlir/IR/IRMapping.h"

namespace assay::dataflow {

/// Builds the nodes of `graph` at `builder`, and maps the graph's results to
/// theirs. The graph is not changed.
mlir::LogicalResult flattenGraph(tf_executor::GraphOp graph,
                                 mlir::OpBuilder &builder,
                                 mlir::IRMapping &mapping);

} // namespace assay::dataflow

#endif // ASSAY_LIB_TRANSFORMS_DATAFLOW_FLATTEN_H
