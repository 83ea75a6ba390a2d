// Runs a function, and holds every value to its declared type.

#ifndef ASSAY_ORACLES_INTERPRETER_INTERPRETER_H
#define ASSAY_ORACLES_INTERPRETER_INTERPRETER_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "oracles/semantics/OpCall.h"

namespace assay {

/// One value for each argument of a function.
using Input = llvm::SmallVector<Tensor, 4>;

/// All that can be observed of one run.
struct Outcome {
  /// The function's results. Empty after an error.
  Tensors results;
  std::optional<EvalError> error;
  /// The op that stopped the run.
  mlir::Operation *stoppedAt = nullptr;

  bool stoppedBy(Stop kind) const { return error && error->kind == kind; }
};

/// Sees each value as it is computed.
using ValueObserver = llvm::function_ref<void(mlir::Value, const Tensor &)>;

Outcome evaluate(mlir::func::FuncOp function, llvm::ArrayRef<Tensor> input,
                 Engine &engine, ValueObserver observe = {});

/// The results, or the error, on one line.
std::string toString(const Outcome &outcome);

} // namespace assay

#endif // ASSAY_ORACLES_INTERPRETER_INTERPRETER_H
