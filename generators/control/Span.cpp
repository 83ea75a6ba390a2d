// Which values enter and leave a run of ops.

#include "generators/control/Editor.h"

using namespace assay;
using namespace mlir;

Span::Span(Operation *first, Operation *last) {
  for (Operation *op = first; op != last->getNextNode(); op = op->getNextNode())
    ops.push_back(op);
  auto isOutside = [&](Operation *op) { return !contains(op); };
  for (Operation *op : ops) {
    op->walk([&](Operation *user) {
      for (Value operand : user->getOperands()) {
        Operation *origin = operand.getDefiningOp();
        if (isOutside(origin ? origin
                             : operand.getParentBlock()->getParentOp()))
          inputs.insert(operand);
      }
    });
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUsers(), isOutside))
        outputs.push_back(result);
  }
}

bool Span::contains(Operation *op) const {
  op = ops.front()->getBlock()->findAncestorOpInBlock(*op);
  return op && !op->isBeforeInBlock(ops.front()) &&
         !ops.back()->isBeforeInBlock(op);
}

void Span::replaceInput(Value input, Value replacement) const {
  input.replaceUsesWithIf(
      replacement, [&](OpOperand &use) { return contains(use.getOwner()); });
}

void Span::replaceOutput(Value output, Value replacement) const {
  output.replaceUsesWithIf(
      replacement, [&](OpOperand &use) { return !contains(use.getOwner()); });
}

void Span::moveToEnd(Block *block) const {
  for (Operation *op : ops)
    op->moveBefore(block, block->end());
}
