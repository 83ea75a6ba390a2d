// A project that knows assay only as an installed package.

#include "fuzzers/properties/PassUnderTest.h"
#include "lib/dialect/TFOps.h"

using namespace mlir;

namespace {

/// Right for an op that commutes, and wrong for any other.
struct SwapOperands : PassWrapper<SwapOperands, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SwapOperands)

  explicit SwapOperands(StringRef opName) : opName(opName) {}

  void runOnOperation() override {
    getOperation().walk([&](Operation *op) {
      if (op->getName().getStringRef() == opName)
        op->setOperands({op->getOperand(1), op->getOperand(0)});
    });
  }

  StringRef opName;
};

} // namespace

int main(int argc, char **argv) {
  StringRef opName = assay::tf::MulOp::getOperationName();
  if (argc > 1)
    opName = argv[1];
  assay::PassUnderTest pass(
      [&] { return std::make_unique<SwapOperands>(opName); });
  return !rc::check(
      [&](const assay::Sample &sample) { pass.keepsMeaning(sample); });
}
