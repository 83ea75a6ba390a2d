// Writes one `tf` function, with its branches and loops inlined, as `_tf`
// nodes.

#ifndef ASSAY_LIB_TRANSFORMS_DATAFLOW_LOWERFUNCTION_H
#define ASSAY_LIB_TRANSFORMS_DATAFLOW_LOWERFUNCTION_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"

namespace assay::dataflow {

/// Fills `nodes` with a new body for `function`, which is not changed.
mlir::LogicalResult lowerFunction(mlir::func::FuncOp function,
                                  mlir::SymbolTableCollection &symbols,
                                  mlir::Block &nodes);

} // namespace assay::dataflow

#endif // ASSAY_LIB_TRANSFORMS_DATAFLOW_LOWERFUNCTION_H
