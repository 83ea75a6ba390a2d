// Inputs for a function that somebody else wrote.

#ifndef ASSAY_GENERATORS_INPUTS_H
#define ASSAY_GENERATORS_INPUTS_H

#include "generators/Choices.h"
#include "oracles/judge/Program.h"

namespace assay {

/// Searches for inputs on which `function` runs: sizes that fit together, with
/// 0 and 1 among them, and indices in range. It then varies their values. The
/// number of trials falls as the cost of one run rises.
///
/// If nothing runs, the one trial is the attempt that got furthest, so that its
/// error says why. `engine` gives the trials their expected outcomes.
llvm::SmallVector<Trial, 3> inventTrials(mlir::func::FuncOp function,
                                         Engine &engine, Choices &choices);

/// The first of those trials, for a fraction of the work.
Trial inventFirstTrial(mlir::func::FuncOp function, Engine &engine,
                       Choices &choices);

} // namespace assay

#endif // ASSAY_GENERATORS_INPUTS_H
