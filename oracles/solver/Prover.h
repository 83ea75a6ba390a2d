// Proves that a compiled function means what its source does.

#ifndef ASSAY_ORACLES_SOLVER_PROVER_H
#define ASSAY_ORACLES_SOLVER_PROVER_H

#include "oracles/interpreter/Interpreter.h"

#include <memory>

namespace assay {

namespace proof {
class Solver;
} // namespace proof

/// What one proof may spend. Running out gives `Unknown`.
struct Budget {
  /// Z3's resource units, which are the same on every machine. With 0, Z3 is
  /// not even loaded.
  uint64_t effort = 20'000'000;
  /// Stops the parts of Z3 that do not count their work.
  unsigned milliseconds = 10'000;
  /// How many input shapes to cover, where a proof does not hold for all.
  unsigned shapes = 24;
  /// How far to unroll a loop whose trips depend on the input.
  unsigned trips = 4;
  /// How many concrete inputs to try for a counterexample.
  unsigned samples = 256;
  /// Whether to go on to `EqualUpToZeroSign` and `EqualOverReals`.
  bool explainDifferences = true;
  /// Whether to give up on any function that is not all elementwise, and to
  /// make no tensor: the cost then has nothing to do with size.
  bool onlyElementwise = false;
  /// Asks Z3 only for `EqualOverReals`, where rounding is known to differ.
  bool onlyOverReals = false;
};

struct Proof {
  enum Status {
    /// Wherever `before` runs, `after` runs, keeps to its declared types, and
    /// gives the same results and effects. All NaNs are one value.
    Proved,
    /// The same, if each rewritten value may differ in the sign of a zero.
    EqualUpToZeroSign,
    /// The same over the reals with NaN and the infinities: what differs is
    /// rounding, overflow, underflow or the flushing of denormals.
    EqualOverReals,
    Refuted,
    Unknown,
  };

  Status status = Unknown;
  /// The shapes and loop bounds that are covered, or why there is no proof.
  std::string scope;
  /// An input on which the evaluator tells the two functions apart. It is a
  /// candidate for the judge to replay. Always set when `Refuted`.
  std::optional<Input> counterexample;
};

/// Remembers Z3's answers from one proof to the next. Use one for each thread.
class Prover {
public:
  Prover();
  ~Prover();

  /// `shapeHints` are inputs on which `before` runs. They are optional.
  Proof prove(mlir::func::FuncOp before, mlir::func::FuncOp after,
              llvm::ArrayRef<Input> shapeHints = {}, const Budget &budget = {});

private:
  std::unique_ptr<proof::Solver> solver;
};

} // namespace assay

#endif // ASSAY_ORACLES_SOLVER_PROVER_H
