// Properties of a pass of one's own. docs/properties.md walks through it.

#include "fuzzers/properties/PassUnderTest.h"
#include "lib/dialect/TFOps.h"

using namespace mlir;

namespace {

/// Turns a > b into b < a.
struct MirrorGreater : PassWrapper<MirrorGreater, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MirrorGreater)

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](assay::tf::GreaterOp op) {
      rewriter.setInsertionPoint(op);
      rewriter.replaceOpWithNewOp<assay::tf::LessOp>(
          op, op.getType(), op.getOperand(1), op.getOperand(0));
    });
  }
};

bool hasGreater(ModuleOp module) {
  return module
      .walk([](assay::tf::GreaterOp) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

} // namespace

int main() {
  auto pass = assay::PassUnderTest::of<MirrorGreater>();
  bool holds = rc::check("MirrorGreater", [&](const assay::Sample &sample) {
    RC_CLASSIFY(hasGreater(sample.module()));
    pass.keepsMeaning(sample);
    pass.isIdempotent(sample);
    RC_ASSERT(!hasGreater(*pass.run(sample.module())));
  });
  return holds ? 0 : 1;
}
