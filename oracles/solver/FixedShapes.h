// Turns two functions into claims for inputs of given shapes, one for each way
// through their branches and loops.

#ifndef ASSAY_ORACLES_SOLVER_FIXEDSHAPES_H
#define ASSAY_ORACLES_SOLVER_FIXEDSHAPES_H

#include "oracles/solver/Claim.h"
#include "oracles/solver/InputShapes.h"

namespace assay::proof {

struct Paths {
  /// Empty if the first function runs on no input of these shapes.
  std::vector<Claim> claims;
  /// Whether ways that go round a loop too often were left out.
  bool bounded = false;
  /// Why the first function did not run, or why a claim cannot hold.
  std::string failure;
  /// What the claims assume of shapes that depend on values: `tf.Where [3,1]`.
  llvm::SmallVector<std::string, 0> assumedShapes;
};

/// Where a shape depends on values, the claims cover the inputs on which it is
/// the same as on `witness`, an input of these shapes or null. Stops with an
/// `EvalError` if a function cannot be turned into terms.
Paths claimsForShapes(Terms &terms, mlir::func::FuncOp before,
                      mlir::func::FuncOp after, const InputShape &shapes,
                      const Input *witness, unsigned trips);

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_FIXEDSHAPES_H
