// If and Case, and branches between blocks.

#include "generators/control/Edits.h"
#include "lib/dialect/TFTypes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace assay;
using namespace mlir;

static Value drawCaseIndex(Editor &e) {
  Value source = e.choices.percent(25) ? e.visible(isPlainTensor) : Value();
  return source ? e.compute("Rank", source, e.scalarType(DType::I32))
                : e.scalar(DType::I32, {0, 1, 2, 0, -1, 1, 7});
}

void assay::wrapInBranch(Editor &e) {
  std::optional<Span> span = e.drawSpan();
  if (!span)
    return;
  // A value that every branch passes through, which may well go unused.
  Values passed;
  if (Value value = e.choices.percent(25) ? e.visible(isPlainTensor) : Value())
    passed.push_back(value);
  Values own = span->outputs;
  own.append(passed);
  bool isCase = e.choices.percent(35);
  Value selector = isCase ? drawCaseIndex(e) : e.predicate();
  Operation *op =
      e.create(isCase ? "CaseRegion" : "IfRegion", selector, ValueRange(own),
               e.statelessAttr(), isCase ? e.choices.between(1, 3) : 2);
  for (auto [output, result] : llvm::zip(span->outputs, op->getResults()))
    span->replaceOutput(output, result);

  Region *home = &op->getRegion(e.choices.below(op->getNumRegions()));
  span->moveToEnd(&home->front());
  for (Region &branch : op->getRegions()) {
    e.ir.setInsertionPointToEnd(&branch.front());
    Values yielded = &branch == home ? span->outputs : e.alternativeTo(*span);
    yielded.append(passed);
    e.create("Yield", yielded);
    for (auto [result, value] : llvm::zip_equal(op->getResults(), yielded))
      result.setType(tf_type::leastRefined(result.getType(), value.getType()));
  }
  for (Value result : op->getResults()) {
    result.setType(e.loosen(result.getType()));
    if (result.use_empty() && e.choices.percent(60))
      e.expose(result);
  }
  drawForm(e, op);
}

void assay::wrapInDevice(Editor &e) {
  std::optional<Span> span = e.drawSpan();
  if (!span)
    return;
  // Passes for devices look for several ops side by side.
  Block *block = span->ops.front()->getBlock();
  if (e.choices.percent(50) &&
      llvm::all_of(block->without_terminator(),
                   [](Operation &op) { return isMovable(&op); })) {
    span = Span(&block->front(), block->back().getPrevNode());
    e.ir.setInsertionPointToStart(block);
  }
  e.ir.getContext()->getOrLoadDialect("tf_device");
  bool launches = e.choices.percent(35);
  OperationState state(e.ir.getUnknownLoc(),
                       launches ? "tf_device.launch" : "tf_device.cluster");
  if (launches)
    state.addAttribute("device", e.ir.getStringAttr("/device:CPU:0"));
  for (Value output : span->outputs)
    state.addTypes(e.loosen(output.getType()));
  Block &body = state.addRegion()->emplaceBlock();
  Operation *op = e.ir.create(state);
  for (auto [output, result] : llvm::zip(span->outputs, op->getResults()))
    span->replaceOutput(output, result);
  span->moveToEnd(&body);
  e.ir.setInsertionPointToEnd(&body);
  e.ir.create(op->getLoc(), e.ir.getStringAttr("tf_device.return"),
              span->outputs);
}

/// Blocks branch on a bare `i1`, which no op of TensorFlow's gives.
static Value drawBareCondition(Editor &e) {
  bool truth = e.choices.percent(50);
  if (e.isInEntry() && e.choices.percent(60))
    return e.argument(e.ir.getI1Type(), [&] {
      truth = !truth;
      return Tensor::scalar(DType::Bool, truth);
    });
  return arith::ConstantOp::create(e.ir, e.ir.getUnknownLoc(),
                                   e.ir.getBoolAttr(truth));
}

/// Has each of `exits` jump to one new block, which returns.
static void joinReturns(Editor &e, ArrayRef<Operation *> exits) {
  Location loc = e.ir.getUnknownLoc();
  Block *join = e.ir.createBlock(exits.front()->getParentRegion(),
                                 exits.front()->getParentRegion()->end());
  for (auto [a, b] : llvm::zip_equal(exits.front()->getOperandTypes(),
                                     exits.back()->getOperandTypes()))
    join->addArgument(a == b ? a : tf_type::leastRefined(a, b), loc);
  func::ReturnOp::create(e.ir, loc, join->getArguments());
  for (Operation *exit : exits) {
    e.ir.setInsertionPoint(exit);
    cf::BranchOp::create(e.ir, loc, join, exit->getOperands());
    exit->erase();
  }
}

void assay::splitIntoBlocks(Editor &e) {
  std::optional<Span> tail = e.drawSpan();
  if (!tail)
    return;
  Block *head = tail->ops.front()->getBlock();
  Operation *exit = &head->back();
  if (!isa<func::ReturnOp>(exit))
    return;
  e.ir.getContext()->loadDialect<arith::ArithDialect, cf::ControlFlowDialect>();
  Location loc = e.ir.getUnknownLoc();
  // Both ways run all that follows the span, so there must be little of it.
  if (std::distance(tail->ops.back()->getIterator(), head->end()) > 6)
    return;
  tail = Span(tail->ops.front(), exit->getPrevNode());
  Value condition = e.choices.percent(50) ? drawBareCondition(e) : Value();
  Block *rest = head->splitBlock(tail->ops.front()), *other = nullptr;
  SmallVector<Operation *> exits = {exit};
  if (condition) {
    other = e.ir.createBlock(head->getParent(), head->getParent()->end());
    Values results = e.alternativeTo(*tail);
    exits.push_back(e.ir.clone(*exit));
    for (auto [output, result] : llvm::zip_equal(tail->outputs, results))
      exits.back()->replaceUsesOfWith(output, result);
  }
  Values passed;
  for (Value input : tail->inputs)
    if (isPlainTensor(input) && e.choices.percent(50)) {
      passed.push_back(input);
      tail->replaceInput(input,
                         rest->addArgument(e.loosen(input.getType()), loc));
    }
  e.ir.setInsertionPointToEnd(head);
  if (condition)
    cf::CondBranchOp::create(e.ir, loc, condition, rest, passed, other,
                             ValueRange());
  else
    cf::BranchOp::create(e.ir, loc, rest, passed);
  if (e.choices.percent(50))
    joinReturns(e, exits);
}
