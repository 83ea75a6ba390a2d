// Raising a dataflow graph to functional control flow keeps meaning.

#include "fuzzers/libfuzzer/PassHarness.h"

using namespace assay;
using namespace mlir;

namespace {

constexpr StringLiteral kRaise = "tf-raise-control-flow",
                        kLower = "tf-lower-control-flow",
                        kLowerAndRaise =
                            "tf-lower-control-flow,tf-raise-control-flow";

bool hasGraph(ModuleOp module) {
  return module
      .walk([](Operation *op) {
        return llvm::is_contained({"_tf", "tf_executor"},
                                  op->getName().getDialectNamespace())
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// A functional program is lowered first. The mutator knows more of those, and
/// their graphs are certain to nest.
class RaiseHarness final : public libfuzzer::PassHarness {
public:
  RaiseHarness() : PassHarness("builtin", kRaise) {
    generator.control = 100;
    generator.graphs = 50;
    systematicPrograms = 0;
  }

private:
  StringRef pipelineFor(ModuleOp module) override {
    return hasGraph(module) ? kRaise : kLowerAndRaise;
  }

  /// Not every graph can be raised, but what lowering makes always can.
  bool mayRefuse(const Program &program) override {
    ModuleOp module = program.module.get();
    return hasGraph(module) || target->compileOne(module, kLower).status ==
                                   Compiled::Status::PassFailure;
  }
};

} // namespace

std::unique_ptr<libfuzzer::Harness> libfuzzer::makeHarness() {
  return std::make_unique<RaiseHarness>();
}
