// A target's kernels, for commands that may never need them.

#ifndef ASSAY_TARGETS_LAZYKERNELS_H
#define ASSAY_TARGETS_LAZYKERNELS_H

#include "targets/Target.h"

namespace assay {

/// Opens the target at the first op. Where that fails, or the target has no
/// kernels, every op stops as `Unsupported`.
class LazyKernels final : public Engine {
public:
  explicit LazyKernels(TargetOptions options) : options(std::move(options)) {}

  Tensors run(const OpCall &call) override {
    if (!target)
      target = llvm::expectedToOptional(makeTarget(options)).value_or(nullptr);
    if (!*target || !(*target)->kernels())
      stop(Stop::Unsupported, "it has no reference semantics, and no "
                              "TensorFlow is at hand to run it");
    return (*target)->kernels()->run(call);
  }

private:
  TargetOptions options;
  std::optional<std::unique_ptr<Target>> target;
};

} // namespace assay

#endif // ASSAY_TARGETS_LAZYKERNELS_H
