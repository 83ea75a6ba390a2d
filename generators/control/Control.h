// Gives any program control flow and state, for the generator and for mutators.

#ifndef ASSAY_GENERATORS_CONTROL_CONTROL_H
#define ASSAY_GENERATORS_CONTROL_CONTROL_H

#include "generators/Choices.h"
#include "oracles/judge/Program.h"

namespace assay {

/// Makes one or more edits, until they have added about `ops` ops. The program
/// still verifies and runs, and its trials know their outcomes. If no attempt
/// works out, it is left as it was and the answer is false.
bool addControl(Program &program, Choices &choices, Engine &engine,
                size_t ops = 0);

/// Gives a new type for a value from the first tensor that it holds, or null.
using Redeclare = llvm::function_ref<mlir::Type(mlir::Value, const Tensor &)>;

/// Makes an edited program whole again: runs its trials, widens the types that
/// they contradict, and corrects signatures and `is_stateless`. It may give up
/// one trial. After a failure the program is of no use.
bool settle(Program &program, Engine &engine, Redeclare redeclare = {});

} // namespace assay

#endif // ASSAY_GENERATORS_CONTROL_CONTROL_H
