// Says what kind of difference two runs on one input show.

#ifndef ASSAY_ORACLES_JUDGE_DIFFERENCE_H
#define ASSAY_ORACLES_JUDGE_DIFFERENCE_H

#include "oracles/judge/Verdict.h"

namespace assay {

/// From the most severe down.
enum class Difference {
  Shape,
  Value,
  NewError,
  Rounding,
  SignedZero,
  /// Rounding too, but it shows on any rewrite that drops an arithmetic op, so
  /// it gives way to a signed zero.
  Denormal,
  /// The outcomes differ, but a limit keeps the judge from saying how.
  Unknown,
  None,
};

/// The difference as it looks in the results, wherever it came from.
/// `before` has no error.
Difference apparentDifference(const Outcome &before, const Outcome &after);

/// Traces an apparent difference to its source: a zero's sign or a rounding
/// that later ops have blown up is still only that.
class DifferenceTracer {
public:
  /// `kernels`, which may be null, runs the ops that have no semantics.
  DifferenceTracer(mlir::func::FuncOp before, mlir::func::FuncOp after,
                   const Input &input, Engine *kernels)
      : before(before), after(after), input(input), kernels(kernels) {}

  /// The two outcomes came from `engine`.
  Difference trace(Engine &engine, const Outcome &seenBefore,
                   const Outcome &seenAfter);

private:
  Difference traceToSource(Engine &engine, const Outcome &seenBefore,
                           const Outcome &seenAfter);
  bool agreeWithoutSmallValues(Engine &engine, bool flushDenormals);
  /// `apparent` if no rounding can explain it.
  Difference traceRounding(Difference apparent, const Outcome &seenBefore,
                           const Outcome &seenAfter);

  mlir::func::FuncOp before, after;
  const Input &input;
  Engine *kernels;
  std::optional<std::pair<Outcome, Outcome>> bounds;
};

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_DIFFERENCE_H
