// The passes of a stock TensorFlow, run on many programs a call.

#ifndef ASSAY_TARGETS_TENSORFLOW_TENSORFLOWTARGET_H
#define ASSAY_TARGETS_TENSORFLOW_TENSORFLOWTARGET_H

#include "targets/TextTarget.h"
#include "targets/tensorflow/Breakpoints.h"
#include "targets/tensorflow/Kernels.h"

namespace assay {

class TensorFlowTarget final : public TextTarget {
public:
  static llvm::Expected<std::unique_ptr<TensorFlowTarget>>
  open(llvm::StringRef folder);

  Compiled compileAfresh(mlir::ModuleOp module,
                         llvm::StringRef pipeline) override;
  llvm::ArrayRef<std::string> patternNames() override;
  Kernels *kernels() override { return &eager; }
  llvm::ArrayRef<CodeUnit> watchCoverage() override;
  void retire(llvm::ArrayRef<uint32_t> blocks) override;
  std::string version() override { return worker->version(); }
  double recycle() override;

  /// One call of TensorFlow's entry point, with nothing around it.
  Worker::Answer runPipeline(const std::string &text,
                             llvm::StringRef pipeline) {
    return call(text, pipeline, /*patience=*/1, /*keepContext=*/false);
  }

private:
  TensorFlowTarget(std::string library, std::unique_ptr<Worker> worker)
      : library(std::move(library)), worker(std::move(worker)),
        eager(*this->worker) {}

  Response run(const std::string &text, llvm::StringRef pipeline,
               int patience) override;
  std::vector<Blocks> reachedInLastRun() override;
  size_t bytesPerCall() const override;
  Worker::Answer call(const std::string &text, llvm::StringRef pipeline,
                      int patience, bool keepContext);
  /// Finds out whether calls can share an MLIR context.
  void startSharingContext();

  /// Of the context's constructor and destructor. Zero if they are imported.
  struct ContextOffsets {
    uint64_t constructor = 0, destructor = 0;
  };

  std::string library;
  std::unique_ptr<Worker> worker;
  Kernels eager;
  std::unique_ptr<Breakpoints> breakpoints;
  std::vector<std::string> patterns;
  std::optional<ContextOffsets> contextOffsets;
  uint64_t calls = 0;
  bool isAfresh = false;
  double cpuReported = 0;
};

} // namespace assay

#endif // ASSAY_TARGETS_TENSORFLOW_TENSORFLOWTARGET_H
