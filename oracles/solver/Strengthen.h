// Takes a verdict that rests on some inputs to one that rests on all.

#ifndef ASSAY_ORACLES_SOLVER_STRENGTHEN_H
#define ASSAY_ORACLES_SOLVER_STRENGTHEN_H

#include "oracles/judge/Judge.h"
#include "oracles/solver/Prover.h"

namespace assay {

/// For a user who is waiting.
constexpr Budget kCheckBudget = {.effort = 900'000,
                                 .milliseconds = 500,
                                 .samples = 32,
                                 .explainDifferences = false};

/// Proves an elementwise function of large tensors without running it, which
/// would take far longer. Nothing for any other function, or without a proof.
std::optional<Verdict> proveUntried(mlir::func::FuncOp before,
                                    mlir::ModuleOp output, Prover &prover);

/// Turns `passed` into `proved`, or into the fault that `judge` sees on a
/// counterexample, which then becomes the program's first trial. Any other
/// verdict stays as it is, and so does one that the prover cannot settle.
void strengthen(Verdict &verdict, Program &program, const Compiled &output,
                const Judge &judge, Prover &prover,
                const Budget &budget = kCheckBudget);

} // namespace assay

#endif // ASSAY_ORACLES_SOLVER_STRENGTHEN_H
