// The edits that bring in control flow and state. Each picks its own place, and
// may do nothing. They need not keep the program's meaning, or even keep it
// running: `settle` decides afterwards.

#ifndef ASSAY_GENERATORS_CONTROL_EDITS_H
#define ASSAY_GENERATORS_CONTROL_EDITS_H

#include "generators/control/Editor.h"

namespace assay {

/// Makes some ops one branch of an If or a Case.
void wrapInBranch(Editor &e);
/// Makes some ops the body of a While.
void wrapInLoop(Editor &e);
/// Moves some ops to a function, which may call itself.
void wrapInCall(Editor &e);
/// Uses the callees of an op a second time, on other shapes.
void shareCallee(Editor &e);
/// Cuts a function into blocks, often with two returns.
void splitIntoBlocks(Editor &e);
void routeThroughVariable(Editor &e);
void routeThroughList(Editor &e);
void addAssert(Editor &e);

/// Turns an IfRegion, CaseRegion or WhileRegion into its functional form.
void makeFunctional(Editor &e, mlir::Operation *op);

} // namespace assay

#endif // ASSAY_GENERATORS_CONTROL_EDITS_H
