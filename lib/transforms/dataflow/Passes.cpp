// The passes that run the dataflow conversions.

#include "lib/transforms/Passes.h"

#include "lib/dialect/TFDialect.h"
#include "lib/dialect/control/ControlOps.h"
#include "lib/dialect/executor/ExecutorOps.h"
#include "lib/transforms/dataflow/Dataflow.h"

using namespace mlir;

namespace assay {

#define GEN_PASS_DEF_CONTROLTOEXECUTORPASS
#define GEN_PASS_DEF_EXECUTORTOCONTROLPASS
#define GEN_PASS_DEF_LOWERCONTROLFLOWPASS
#define GEN_PASS_DEF_RAISECONTROLFLOWPASS
#include "lib/transforms/Passes.h.inc"

namespace {

struct ControlToExecutor : impl::ControlToExecutorPassBase<ControlToExecutor> {
  void runOnOperation() final {
    if (failed(convertControlToExecutor(getOperation())))
      signalPassFailure();
  }
};

struct ExecutorToControl : impl::ExecutorToControlPassBase<ExecutorToControl> {
  void runOnOperation() final {
    if (failed(convertExecutorToControl(getOperation())))
      signalPassFailure();
  }
};

struct LowerControlFlow : impl::LowerControlFlowPassBase<LowerControlFlow> {
  void runOnOperation() final {
    if (failed(lowerControlFlow(getOperation())))
      signalPassFailure();
  }
};

struct RaiseControlFlow : impl::RaiseControlFlowPassBase<RaiseControlFlow> {
  void runOnOperation() final {
    if (failed(raiseControlFlow(getOperation())))
      signalPassFailure();
  }
};

} // namespace
} // namespace assay
