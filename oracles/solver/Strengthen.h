// Takes a verdict that rests on some inputs to one that rests on all.

#ifndef ASSAY_ORACLES_SOLVER_STRENGTHEN_H
#define ASSAY_ORACLES_SOLVER_STRENGTHEN_H

#include "oracles/judge/Judge.h"
#include "oracles/solver/Prover.h"

namespace assay {

/// Turns `passed` into `proved`, or into the fault that `judge` sees on a
/// counterexample, which then becomes the program's first trial. Any other
/// verdict stays as it is, and so does one that the prover cannot settle.
void strengthen(Verdict &verdict, Program &program, const Compiled &output,
                const Judge &judge, Prover &prover);

} // namespace assay

#endif // ASSAY_ORACLES_SOLVER_STRENGTHEN_H
