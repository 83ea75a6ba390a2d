// The ops and types of the `_tf` dialect.

#ifndef ASSAY_LIB_DIALECT_CONTROL_CONTROLOPS_H
#define ASSAY_LIB_DIALECT_CONTROL_CONTROLOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "lib/dialect/control/ControlDialect.h.inc"
#define GET_TYPEDEF_CLASSES
#include "lib/dialect/control/ControlTypes.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/control/ControlOps.h.inc"

namespace assay::tf_control {

/// Nodes with no class of their own that still steer tokens.
constexpr llvm::StringLiteral switchNName = "_tf._SwitchN";
constexpr llvm::StringLiteral controlTriggerName = "_tf.ControlTrigger";

bool isNode(mlir::Operation *op);

inline bool isNamed(mlir::Operation *op, llvm::StringRef name) {
  return op->getName().getStringRef() == name;
}

/// Checks what no node can check alone: the form of the `_tf.Name` ops, and
/// that sources and sinks pair up. Returns the sink of each source.
mlir::FailureOr<llvm::DenseMap<mlir::Operation *, NextIterationSinkOp>>
verifyGraph(mlir::Block &graph);

/// Builds the node that stands for the ordinary `op`, but for its regions:
/// `_tf.Add` for `tf.Add`, and `_tf.arith.addf` for `arith.addf`.
mlir::Operation *buildNode(mlir::OpBuilder &builder, mlir::Operation *op,
                           mlir::ValueRange data, mlir::ValueRange controls);

/// The name of the op that `node` stands for.
std::string ordinaryName(mlir::Operation *node);

/// The reverse of `buildNode`.
mlir::Operation *buildOrdinaryOp(mlir::OpBuilder &builder,
                                 mlir::Operation *node, mlir::ValueRange data);

} // namespace assay::tf_control

#endif // ASSAY_LIB_DIALECT_CONTROL_CONTROLOPS_H
