// Turns two functions into one claim that covers inputs of every shape.

#ifndef ASSAY_ORACLES_SOLVER_ANYSHAPE_H
#define ASSAY_ORACLES_SOLVER_ANYSHAPE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "oracles/solver/Claim.h"

namespace assay::proof {

struct GeneralClaim {
  Claim claim;
  std::string scope;
  /// Whether every op was given its meaning.
  bool isElementwise;
};

/// Only elementwise ops are given their meaning, on one element that stands for
/// all. Every other op of `after` must have its like in `before`, with effects
/// in the same order and with bodies that match in turn, which covers loops of
/// any length. Stops with an `EvalError` where that is not so.
GeneralClaim claimForAnyShape(Terms &terms, mlir::func::FuncOp before,
                              mlir::func::FuncOp after);

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_ANYSHAPE_H
