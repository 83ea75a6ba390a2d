// Runs a function, and holds every value to its declared type.

#ifndef ASSAY_ORACLES_INTERPRETER_INTERPRETER_H
#define ASSAY_ORACLES_INTERPRETER_INTERPRETER_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "oracles/semantics/OpCall.h"

namespace assay {

/// One plain tensor for each argument of a function, then one for each of its
/// Placeholders. It is the first value of a variable, or the stacked elements
/// of a list.
using Input = llvm::SmallVector<Tensor, 4>;

/// The type of each tensor of an `Input`.
llvm::SmallVector<mlir::Type> inputTypes(mlir::func::FuncOp function);

/// All that can be observed of one run.
struct Outcome {
  /// Plain tensors only: the function's results, then the last values of its
  /// variable arguments, then those of the named variables that have one, by
  /// name. A handle stands as its variable's value, and a list as its length
  /// and its elements. After a failed Assert there is only a fixed message, as
  /// bytes. Empty after an error.
  Tensors results;
  std::optional<EvalError> error;
  /// The op that stopped the run.
  mlir::Operation *stoppedAt = nullptr;
  bool assertFailed = false;
  /// How many of the first `results` are plain results of the function. Any
  /// difference past them, even of shape or number, is one of value.
  size_t plainResults = results.size();
  /// What the run showed to be untrue among the things that the program tells a
  /// compiler, such as that a loop keeps its shapes. A compiler that believed
  /// it is not to blame for a difference. Mostly empty.
  std::string misdeclared;

  bool stoppedBy(Stop kind) const { return error && error->kind == kind; }
};

/// Sees each plain value as it is computed, before it is held to its type.
using ValueObserver = llvm::function_ref<void(mlir::Value, const Tensor &)>;

Outcome evaluate(mlir::func::FuncOp function, llvm::ArrayRef<Tensor> input,
                 Engine &engine, ValueObserver observe = {});

/// The results, or the error, on one line.
std::string toString(const Outcome &outcome);

} // namespace assay

#endif // ASSAY_ORACLES_INTERPRETER_INTERPRETER_H
