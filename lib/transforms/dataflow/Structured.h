// One view of If, Case and While, in functional and in region form.

#ifndef ASSAY_LIB_TRANSFORMS_DATAFLOW_STRUCTURED_H
#define ASSAY_LIB_TRANSFORMS_DATAFLOW_STRUCTURED_H

#include "mlir/IR/SymbolTable.h"

namespace assay::dataflow {

struct StructuredOp {
  enum Kind { If, Case, While } kind;
  /// Null for a While.
  mlir::Value selector;
  mlir::ValueRange inputs;
  /// A branch's in the order of a Switch's outputs, so `else` comes first. A
  /// While has its condition, then its body.
  llvm::SmallVector<mlir::Region *, 2> parts;
  int64_t parallelIterations = 0;
};

/// Nothing if `op` is no If, Case or While.
std::optional<StructuredOp>
viewStructured(mlir::Operation *op, mlir::SymbolTableCollection &symbols);

} // namespace assay::dataflow

#endif // ASSAY_LIB_TRANSFORMS_DATAFLOW_STRUCTURED_H
