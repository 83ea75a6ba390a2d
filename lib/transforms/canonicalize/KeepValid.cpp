// Tries a rewrite, and keeps it only if the IR stays valid.

#include "lib/transforms/Validity.h"
#include "lib/transforms/canonicalize/Canonicalize.h"

using namespace mlir;
using namespace assay;

namespace {

/// Creates ops behind the driver's back, and only notes the replacement.
struct TrialRewriter : PatternRewriter, OpBuilder::Listener {
  explicit TrialRewriter(Operation *root)
      : PatternRewriter(root->getContext()) {
    setInsertionPoint(root);
    setListener(this);
  }

  void notifyOperationInserted(Operation *op, InsertPoint) final {
    created.push_back(op);
  }
  using PatternRewriter::replaceOp;
  void replaceOp(Operation *, ValueRange values) final {
    llvm::append_range(replacements, values);
  }

  SmallVector<Operation *, 2> created;
  SmallVector<Value, 1> replacements;
};

class ValidRewrite : public RewritePattern {
public:
  explicit ValidRewrite(std::unique_ptr<RewritePattern> inner)
      : RewritePattern(inner->getRootKind()->getStringRef(),
                       inner->getBenefit(), inner->getContext()),
        pattern(std::move(inner)) {
    setDebugName(pattern->getDebugName());
  }

  LogicalResult matchAndRewrite(Operation *root,
                                PatternRewriter &rewriter) const final {
    TrialRewriter trial(root);
    if (failed(pattern->matchAndRewrite(root, trial)))
      return failure();
    if (!isValid(root, trial)) {
      for (Operation *op : llvm::reverse(trial.created))
        op->erase();
      return failure();
    }
    Attribute device = root->getDiscardableAttr("device");
    for (Operation *op : trial.created) {
      if (device)
        op->setDiscardableAttr("device", device);
      op->remove();
      rewriter.insert(op);
    }
    rewriter.replaceOp(root, trial.replacements);
    return success();
  }

private:
  static bool isValid(Operation *root, const TrialRewriter &trial) {
    QuietVerifier verifier(root->getContext());
    for (auto [result, value] :
         llvm::zip(root->getResults(), trial.replacements))
      if (!verifier.usersAccept(result, value))
        return false;
    return llvm::all_of(trial.created,
                        [&](Operation *op) { return verifier.accepts(op); });
  }

  std::unique_ptr<RewritePattern> pattern;
};

} // namespace

std::unique_ptr<RewritePattern>
assay::keepValid(std::unique_ptr<RewritePattern> pattern) {
  return std::make_unique<ValidRewrite>(std::move(pattern));
}
