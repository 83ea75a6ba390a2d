// Runs ops on TensorFlow's eager CPU kernels: the truth that all else is held
// to.

#ifndef ASSAY_TARGETS_TENSORFLOW_KERNELS_H
#define ASSAY_TARGETS_TENSORFLOW_KERNELS_H

#include "oracles/judge/GraphEngine.h"
#include "targets/tensorflow/OpDefs.h"
#include "targets/tensorflow/Worker.h"

namespace assay {

class Kernels final : public GraphEngine {
public:
  explicit Kernels(Worker &worker) : worker(worker) {}

  /// Stops as `Unsupported` on an op that may touch anything but its operands.
  Tensors run(const OpCall &call) override;
  /// The same goes for each node, but for those on variables and Asserts.
  Tensors runGraph(mlir::func::FuncOp function,
                   llvm::ArrayRef<Tensor> input) override;
  /// The same as `run` for any op, for calls that assay made up itself.
  Tensors runTrusted(const OpCall &call);
  /// What the steps of a `protocol::SessionField` message fetch.
  Tensors runSession(const std::string &session);
  /// Stops as `Unsupported` if TensorFlow has no such op.
  const OpDef &definitionOf(llvm::StringRef name);
  /// How long the last op ran, without the travel of its tensors.
  double lastSeconds() const { return seconds; }

private:
  void refuseOutsideReach(llvm::StringRef name);
  Tensors askForTensors(const std::string &request,
                        std::chrono::milliseconds limit);
  std::string writeTensor(const Tensor &tensor) const;
  Tensor readTensor(const std::string &message);

  Worker &worker;
  double seconds = 0;
  llvm::StringMap<OpDef> defs;
  /// Ids of kept tensors that are no longer needed, with their generations.
  std::shared_ptr<std::vector<std::pair<uint64_t, uint64_t>>> released =
      std::make_shared<decltype(released)::element_type>();
};

} // namespace assay

#endif // ASSAY_TARGETS_TENSORFLOW_KERNELS_H
