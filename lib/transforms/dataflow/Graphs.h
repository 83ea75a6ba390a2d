// Small tools that the dataflow conversions share.

#ifndef ASSAY_LIB_TRANSFORMS_DATAFLOW_GRAPHS_H
#define ASSAY_LIB_TRANSFORMS_DATAFLOW_GRAPHS_H

#include "lib/dialect/control/ControlOps.h"
#include "lib/dialect/control/NodeRules.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"

namespace assay::dataflow {

/// Whether the function's body is written in `_tf`.
bool isControlGraph(mlir::func::FuncOp function);

/// Checks that such a body is one well-formed block, and returns the sink of
/// each source.
mlir::FailureOr<
    llvm::DenseMap<mlir::Operation *, tf_control::NextIterationSinkOp>>
pairBackEdges(mlir::func::FuncOp function);

/// The functions that have a body, those of nested modules too.
llvm::SmallVector<mlir::func::FuncOp> definedFunctions(mlir::Operation *module);

/// Goes on after a failure, so that one run reports every fault.
template <typename Range, typename Convert>
mlir::LogicalResult convertEach(const Range &subjects, Convert convert) {
  bool anyFailed = false;
  for (auto subject : subjects)
    anyFailed |= mlir::failed(convert(subject));
  return mlir::failure(anyFailed);
}

llvm::SmallVector<mlir::Value> mapValues(const mlir::IRMapping &mapping,
                                         mlir::ValueRange values);

/// Whether the place of the ordinary `op` among other such ops matters.
bool hasSideEffects(mlir::Operation *op);

/// Builds `_tf.<name>`, and adds the control result. Null controls are left
/// out.
mlir::Operation *buildNamedNode(mlir::OpBuilder &builder, mlir::Location loc,
                                llvm::StringRef name, mlir::TypeRange results,
                                mlir::ValueRange data,
                                llvm::ArrayRef<mlir::Value> controls = {},
                                llvm::ArrayRef<mlir::NamedAttribute> = {});

/// Builds a `_tf.Identity` that passes `value` on once `control` has arrived.
mlir::Operation *buildGate(mlir::OpBuilder &builder, mlir::Location loc,
                           mlir::Value value, mlir::Value control = nullptr);

/// Builds the ordinary op that `node` stands for, regions included. A graph
/// may also hold plain ops, which stand for themselves.
mlir::Operation *copyAsOrdinaryOp(mlir::OpBuilder &builder,
                                  mlir::Operation *node,
                                  mlir::IRMapping &mapping);

/// Erases the ops of `block` and moves those of `replacement` there.
void replaceOps(mlir::Block &block, mlir::Block &replacement);

} // namespace assay::dataflow

#endif // ASSAY_LIB_TRANSFORMS_DATAFLOW_GRAPHS_H
