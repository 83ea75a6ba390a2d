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
/// Calls a function that is there already, whatever else it serves as.
void callAnyFunction(Editor &e);
/// Moves some ops into a `tf_device` cluster or launch.
void wrapInDevice(Editor &e);
/// Cuts a function into blocks, often with two returns.
void splitIntoBlocks(Editor &e);
void routeThroughVariable(Editor &e);
void routeThroughList(Editor &e);
void addAssert(Editor &e);
/// Hides from the compiler what one value is, or what shape it has.
void blurValue(Editor &e);
/// Writes the constants as `arith.constant`.
void respellConstants(Editor &e);

/// At times hides the shapes of the operands from an op, whose regions and
/// callees still declare them.
void maybeBlurOperands(Editor &e, mlir::Operation *op);

/// Asks about some of the lists that an op gives.
void inspectLists(Editor &e, mlir::Operation *op);
/// Leaves an IfRegion, CaseRegion or WhileRegion as it is, makes each region a
/// single call, or turns it into its functional form.
void drawForm(Editor &e, mlir::Operation *op);

/// Adds a function that calls the entry on the shapes of one trial. It comes
/// after `settle`, since no run reaches it.
void addCallerOfEntry(Editor &e);

} // namespace assay

#endif // ASSAY_GENERATORS_CONTROL_EDITS_H
