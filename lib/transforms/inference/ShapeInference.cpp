// The pass `tf-shape-inference`.

#include "lib/dialect/TFDialect.h"
#include "lib/transforms/Passes.h"
#include "lib/transforms/inference/FlowGraph.h"
#include "lib/transforms/inference/Inference.h"

using namespace mlir;

namespace assay {

#define GEN_PASS_DEF_SHAPEINFERENCEPASS
#include "lib/transforms/Passes.h.inc"

namespace {

struct ShapeInference : impl::ShapeInferencePassBase<ShapeInference> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) final {
    compiler = Compiler::get(context);
    if (!compiler)
      return emitError(UnknownLoc::get(context))
             << "tf-shape-inference has no shape functions; call "
                "registerCompilerExtensions on the context's registry";
    if (maxIterations < 1)
      return emitError(UnknownLoc::get(context))
             << "tf-shape-inference: max-iterations must be at least 1, not "
             << maxIterations.getValue();
    return success();
  }

  void runOnOperation() final {
    FlowGraph graph(getOperation(), *compiler);
    if (failed(solve(graph, maxIterations)))
      return signalPassFailure();
    if (!refineTypes(graph))
      markAllAnalysesPreserved();
  }

  const Compiler *compiler = nullptr;
};

} // namespace
} // namespace assay
