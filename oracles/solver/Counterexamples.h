// Looks for a concrete input on which two functions differ, and makes it small.

#ifndef ASSAY_ORACLES_SOLVER_COUNTEREXAMPLES_H
#define ASSAY_ORACLES_SOLVER_COUNTEREXAMPLES_H

#include "oracles/judge/Difference.h"
#include "oracles/solver/InputShapes.h"

namespace assay::proof {

/// Keeps the input with the most severe difference.
class Counterexamples {
public:
  Counterexamples(mlir::func::FuncOp before, mlir::func::FuncOp after)
      : before(before), after(after) {}

  void tryInput(const Input &input);
  /// Tries up to `count` inputs made of special values and of `suspects`, which
  /// are scalars. Large inputs count as several.
  void sample(llvm::ArrayRef<InputShape> shapes, llvm::ArrayRef<Input> hints,
              llvm::ArrayRef<Tensor> suspects, int64_t count);
  /// The best input, with as many elements made 0 or 1 as its difference bears.
  std::optional<Input> simplest();

  bool isWrong() const { return difference <= Difference::NewError; }
  Difference difference = Difference::None;

private:
  /// One of `0 .. count - 1`, in the same sequence for every proof.
  uint64_t below(uint64_t count);
  Difference differenceOn(const Input &input);
  Tensor draw(DType type, Dims shape, llvm::ArrayRef<Tensor> suspects,
              bool tame);

  mlir::func::FuncOp before, after;
  std::optional<Input> best;
  uint64_t draws = 0;
  /// Elements computed so far, with a charge for each op.
  int64_t work = 0;
};

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_COUNTEREXAMPLES_H
