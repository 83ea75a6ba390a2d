// Edits that change what a compiler can see of a value, and not the value.

#include "generators/control/Edits.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace assay;
using namespace mlir;

void assay::blurValue(Editor &e) {
  Operation *op = e.drawOp([](Operation *op) {
    return llvm::any_of(op->getOperands(), isPlainTensor);
  });
  if (!op)
    return;
  OpOperand &operand = op->getOpOperand(e.choices.below(op->getNumOperands()));
  if (isPlainTensor(operand.get()) && e.choices.percent(65)) {
    e.ir.setInsertionPoint(op);
    operand.set(e.blur(operand.get()));
  } else if (Value value = e.drawValue()) {
    Value blurred = e.blur(value);
    value.replaceAllUsesExcept(blurred, blurred.getDefiningOp());
  }
}

void assay::maybeBlurOperands(Editor &e, Operation *op) {
  if (!e.choices.percent(15))
    return;
  e.ir.setInsertionPoint(op);
  for (OpOperand &operand : op->getOpOperands())
    if (isPlainTensor(operand.get()) && e.choices.percent(50))
      operand.set(e.blur(operand.get()));
}

void assay::respellConstants(Editor &e) {
  e.ir.getContext()->loadDialect<arith::ArithDialect>();
  e.program.module->walk([&](Operation *op) {
    DenseElementsAttr value;
    if (op->getName().getStringRef() != "tf.Const" || !isMovable(op) ||
        !matchPattern(op, m_Constant(&value)) ||
        !value.getElementType().isSignlessIntOrFloat())
      return;
    e.ir.setInsertionPoint(op);
    op->replaceAllUsesWith(
        arith::ConstantOp::create(e.ir, op->getLoc(), value));
    op->erase();
  });
}
