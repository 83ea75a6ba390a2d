// Runs one pipeline in this process, and survives what goes wrong in it.

#ifndef ASSAY_TARGETS_PASSRUNNER_H
#define ASSAY_TARGETS_PASSRUNNER_H

#include "mlir/Pass/PassManager.h"
#include "oracles/judge/Compiled.h"

namespace assay {

using PipelineBuilder = std::function<void(mlir::OpPassManager &)>;

class PassRunner {
public:
  PassRunner(mlir::MLIRContext *context, PipelineBuilder build)
      : context(context), build(std::move(build)) {}
  PassRunner(const PassRunner &) = delete;

  /// Compiles a copy of `input`. A pass hangs if it tries more rewrites than
  /// the size of the module explains, times `patience`.
  /// The output lists the number of each `watched` pattern that fired.
  Compiled run(mlir::ModuleOp input, int64_t patience,
               const llvm::StringMap<uint32_t> &watched);

private:
  struct Verifier;

  /// Keeps the first reason, and makes the rest of the pipeline do nothing.
  void stop(Compiled::Status status, const llvm::Twine &message);
  void handleAction(llvm::function_ref<void()> perform,
                    const mlir::tracing::Action &action);
  void applyPattern(llvm::function_ref<void()> perform,
                    const mlir::tracing::Action &action);
  void runPasses();

  mlir::MLIRContext *context;
  PipelineBuilder build;
  /// Kept between runs, since collecting patterns costs more than using them.
  std::unique_ptr<mlir::PassManager> passes;

  Compiled output;
  /// The watched patterns, and how often each was tried in this run.
  const llvm::StringMap<uint32_t> *watched = nullptr;
  llvm::SmallDenseMap<uint32_t, unsigned> tries;
  std::string firstError;
  llvm::StringRef currentPass;
  int64_t mostRewrites = 0, rewrites = 0;
};

} // namespace assay

#endif // ASSAY_TARGETS_PASSRUNNER_H
