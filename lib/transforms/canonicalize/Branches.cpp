// Replaces a branch on a constant with the side that it takes.

#include "lib/dialect/TFOps.h"
#include "lib/transforms/Validity.h"
#include "lib/transforms/canonicalize/Canonicalize.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace assay;

/// The position of the side taken, among then and else or among the cases.
static std::optional<size_t> takenSide(Operation *op, size_t numSides) {
  DenseIntElementsAttr constant;
  if (!matchPattern(op->getOperand(0), m_Constant(&constant)) ||
      constant.getType().getRank() != 0 || numSides == 0)
    return std::nullopt;
  APInt selector = *constant.begin();
  if (isa<tf::IfOp, tf::IfRegionOp>(op))
    return selector.isZero() ? 1 : 0;
  // An index out of range takes the last case.
  return selector.getLimitedValue(numSides - 1);
}

static SmallVector<Attribute> calleesOf(tf::IfOp op) {
  return {op.getThenBranchAttr(), op.getElseBranchAttr()};
}

static SmallVector<Attribute> calleesOf(tf::CaseOp op) {
  return llvm::to_vector(op.getBranches());
}

namespace {

template <typename Branch>
struct CallTakenSide : OpRewritePattern<Branch> {
  using OpRewritePattern<Branch>::OpRewritePattern;

  LogicalResult matchAndRewrite(Branch op,
                                PatternRewriter &rewriter) const final {
    SmallVector<Attribute> callees = calleesOf(op);
    std::optional<size_t> side = takenSide(op, callees.size());
    if (!side || !isa<FlatSymbolRefAttr>(callees[*side]))
      return failure();
    // The stateful call, since the branch op was never taken to be pure.
    StringAttr none = rewriter.getStringAttr("");
    auto call = tf::StatefulPartitionedCallOp::create(
        rewriter, op.getLoc(), op.getResultTypes(), op.getInput(),
        /*arg_attrs=*/nullptr, /*res_attrs=*/nullptr,
        cast<FlatSymbolRefAttr>(callees[*side]), none, none, none);
    if (Attribute device = op->getDiscardableAttr("device"))
      call->setDiscardableAttr("device", device);
    rewriter.replaceOp(op, call);
    return success();
  }
};

template <typename Branch>
struct InlineTakenSide : OpRewritePattern<Branch> {
  using OpRewritePattern<Branch>::OpRewritePattern;

  LogicalResult matchAndRewrite(Branch op,
                                PatternRewriter &rewriter) const final {
    std::optional<size_t> side = takenSide(op, op->getNumRegions());
    if (!side)
      return failure();
    Block &block = op->getRegion(*side).front();
    Operation *yield = block.getTerminator();
    rewriter.inlineBlockBefore(&block, op);
    QuietVerifier verifier(op.getContext());
    for (auto [result, yielded] :
         llvm::zip(op.getResults(), yield->getOperands())) {
      Value value = yielded;
      if (value.getType() != result.getType() ||
          !verifier.usersAccept(result, value))
        value =
            tf::CastOp::create(rewriter, op.getLoc(), result.getType(), value);
      rewriter.replaceAllUsesWith(result, value);
    }
    rewriter.eraseOp(yield);
    rewriter.eraseOp(op);
    return success();
  }
};

} // namespace

template <typename Pattern>
static void addNamed(RewritePatternSet &patterns, StringRef name) {
  auto pattern = std::make_unique<Pattern>(patterns.getContext());
  pattern->setDebugName(name);
  patterns.add(std::move(pattern));
}

void assay::populateBranchPatterns(RewritePatternSet &patterns) {
  addNamed<CallTakenSide<tf::IfOp>>(patterns, "ConstantIf");
  addNamed<CallTakenSide<tf::CaseOp>>(patterns, "ConstantCase");
  addNamed<InlineTakenSide<tf::IfRegionOp>>(patterns, "ConstantIfRegion");
  addNamed<InlineTakenSide<tf::CaseRegionOp>>(patterns, "ConstantCaseRegion");
}
