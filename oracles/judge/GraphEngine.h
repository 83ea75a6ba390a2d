// An engine that also runs a whole dataflow graph, on an executor of its own.

#ifndef ASSAY_ORACLES_JUDGE_GRAPHENGINE_H
#define ASSAY_ORACLES_JUDGE_GRAPHENGINE_H

#include "oracles/semantics/OpCall.h"

namespace mlir::func {
class FuncOp;
} // namespace mlir::func

namespace assay {

class GraphEngine : public Engine {
public:
  /// The results of a function that is one `tf_executor.graph`, then the last
  /// values of its variable arguments. Stops as `Unsupported` on any other.
  virtual Tensors runGraph(mlir::func::FuncOp function,
                           llvm::ArrayRef<Tensor> input) = 0;
};

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_GRAPHENGINE_H
