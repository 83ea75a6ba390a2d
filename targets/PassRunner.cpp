#include "targets/PassRunner.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "targets/Subprocess.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace assay;
using namespace mlir;

using Status = Compiled::Status;

/// Canonicalization tries a few rewrites on an op, in at most ten rounds.
constexpr int64_t kRewritesPerOp = 200;

/// The pass manager's own verifier fails a pass just as the pass itself would.
struct PassRunner::Verifier : PassInstrumentation {
  explicit Verifier(PassRunner &runner) : runner(runner) {}

  void runAfterPass(Pass *, Operation *op) final {
    if (runner.output.status != Status::Ok)
      return;
    runner.firstError.clear();
    if (failed(verify(op)))
      runner.stop(Status::InvalidIR, runner.firstError);
  }

  PassRunner &runner;
};

void PassRunner::stop(Status status, const Twine &message) {
  if (output.status != Status::Ok)
    return;
  output.status = status;
  output.message = message.str();
}

void PassRunner::applyPattern(function_ref<void()> perform,
                              const tracing::Action &action) {
  // Each look costs as much as the module is long.
  constexpr unsigned kMostLooks = 4;
  SmallString<128> description;
  llvm::raw_svector_ostream stream(description);
  action.print(stream);
  auto pattern = watched->find(description.str().split("pattern: ").second);
  if (pattern == watched->end() || ++tries[pattern->second] > kMostLooks)
    return perform();
  OperationFingerPrint before(*output.module);
  perform();
  if (OperationFingerPrint(*output.module) != before)
    output.reached.push_back(pattern->second);
}

void PassRunner::handleAction(function_ref<void()> perform,
                              const tracing::Action &action) {
  if (const auto *execution = dyn_cast<PassExecutionAction>(&action)) {
    const Pass &pass = execution->getPass();
    currentPass =
        pass.getArgument().empty() ? pass.getName() : pass.getArgument();
    rewrites = 0;
  } else if (++rewrites > mostRewrites) {
    stop(Status::Hang, currentPass + " does not stop rewriting");
  }
  if (output.status != Status::Ok)
    return;
  if (!watched->empty() && isa<ApplyPatternAction>(action))
    applyPattern(perform, action);
  else
    perform();
}

void PassRunner::runPasses() {
  if (!passes) {
    passes =
        std::make_unique<PassManager>(context, ModuleOp::getOperationName());
    passes->enableVerifier(false);
    passes->addInstrumentation(std::make_unique<Verifier>(*this));
    build(*passes);
  }
  if (failed(passes->run(*output.module)))
    stop(Status::PassFailure, firstError.empty()
                                  ? "the pass failed without a diagnostic"
                                  : firstError);
}

Compiled PassRunner::run(ModuleOp input, int64_t patience,
                         const llvm::StringMap<uint32_t> &watchedPatterns) {
  watched = &watchedPatterns;
  tries.clear();
  firstError.clear();
  ScopedDiagnosticHandler errors(context, [&](Diagnostic &diagnostic) {
    if (firstError.empty() &&
        diagnostic.getSeverity() == DiagnosticSeverity::Error)
      firstError = diagnostic.str();
  });
  if (failed(verify(input)))
    return {Status::Rejected, firstError};
  output = {Status::Ok, "", input.clone()};
  mostRewrites = 0;
  input.walk([&](Operation *) { mostRewrites += kRewritesPerOp * patience; });

  DiagnosticEngine &diagnostics = context->getDiagEngine();
  auto markHandlers = [&] {
    auto mark =
        diagnostics.registerHandler([](Diagnostic &) { return failure(); });
    diagnostics.eraseHandler(mark);
    return mark;
  };
  auto firstHandler = markHandlers();
  context->registerActionHandler(
      [this](function_ref<void()> perform, const tracing::Action &action) {
        handleAction(perform, action);
      });
  llvm::CrashRecoveryContext::Enable();
  llvm::CrashRecoveryContext recovery;
  if (!recovery.RunSafely([&] { runPasses(); })) {
    // No destructor has run: the pass's handlers point into a dead stack, and
    // what it was changing is not safe even to free.
    for (auto handler : llvm::seq(firstHandler, markHandlers()))
      diagnostics.eraseHandler(handler);
    llvm::BuryPointer(std::move(passes));
    llvm::BuryPointer(output.module.release().getOperation());
    ProcessResult death;
    death.signal = std::max(recovery.RetCode - 128, 0);
    death.exitStatus = recovery.RetCode;
    stop(Status::Crash, death.describeEnd() + " in " + currentPass);
  }
  context->registerActionHandler(nullptr);
  if (output.status != Status::Ok)
    output.module = nullptr;
  return std::move(output);
}
