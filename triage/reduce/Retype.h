// Mends declared shapes after an edit that changed the shapes at run time.

#ifndef ASSAY_TRIAGE_REDUCE_RETYPE_H
#define ASSAY_TRIAGE_REDUCE_RETYPE_H

#include "triage/reduce/Editor.h"

namespace assay {

/// Runs the first trial, and corrects each size that the run contradicts. What
/// a type leaves open stays open. Signatures are left to the caller.
void retypeByRunning(Program &program, const Recording &source);

} // namespace assay

#endif // ASSAY_TRIAGE_REDUCE_RETYPE_H
