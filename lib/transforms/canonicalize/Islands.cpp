// Keeps an island's inputs, which decide when it runs and whether it is live.

#include "lib/dialect/TFOps.h"
#include "lib/dialect/executor/ExecutorOps.h"
#include "lib/transforms/canonicalize/Canonicalize.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace assay;
using namespace assay::tf_executor;

/// Whether no rewrite can drop the operands of `op`: it is not erased while its
/// result is yielded, and an op that reads a node is never folded.
static bool keepsOperands(Operation *op) {
  return isa<YieldOp>(op) ||
         (!isa<tf::IfOp, tf::CaseOp, tf::IfRegionOp, tf::CaseRegionOp>(op) &&
          (op->getNumResults() == 0
               ? !isMemoryEffectFree(op)
               : llvm::any_of(op->getUsers(), llvm::IsaPred<YieldOp>)));
}

namespace {

/// MLIR erases an unused pure op without asking its dialect. So an island first
/// yields each output of another node that only such an op might be left to
/// read. The driver visits an island before the ops in it.
struct KeepIslandInputs : OpRewritePattern<IslandOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(IslandOp island,
                                PatternRewriter &rewriter) const final {
    llvm::SetVector<Value> atRisk;
    DenseSet<Value> safe;
    island.getBody()->walk([&](Operation *op) {
      bool keeps = op->getParentOp() == island && keepsOperands(op);
      for (Value operand : op->getOperands())
        if (operand.getParentBlock() == island->getBlock())
          keeps ? void(safe.insert(operand)) : void(atRisk.insert(operand));
    });
    atRisk.remove_if([&](Value value) { return safe.contains(value); });
    if (atRisk.empty())
      return failure();

    YieldOp yield = island.getYield();
    size_t outputs = yield.getNumOperands();
    rewriter.modifyOpInPlace(
        yield, [&] { yield.getFetchesMutable().append(atRisk.getArrayRef()); });
    auto wider = IslandOp::create(
        rewriter, island.getLoc(), yield.getOperandTypes(),
        island.getControl().getType(), island.getControlInputs());
    wider->setDiscardableAttrs(island->getDiscardableAttrDictionary());
    wider.getBodyRegion().takeBody(island.getBodyRegion());
    SmallVector<Value> results(wider.getOutputs().take_front(outputs));
    results.push_back(wider.getControl());
    rewriter.replaceOp(island, results);
    return success();
  }
};

} // namespace

void assay::populateIslandPatterns(RewritePatternSet &patterns) {
  auto pattern = std::make_unique<KeepIslandInputs>(patterns.getContext());
  pattern->setDebugName("KeepIslandInputs");
  patterns.add(std::move(pattern));
}
