// The goal of keeping a user's own test interested.

#ifndef ASSAY_TRIAGE_TESTCOMMAND_H
#define ASSAY_TRIAGE_TESTCOMMAND_H

#include "triage/reduce/Reducer.h"
#include "llvm/Support/Error.h"

namespace assay {

/// Reduces a program for as long as `command`, given a file as its last
/// argument, exits with 0. It is split like a shell's words, and run without
/// one. Any function of the module may become the entry.
llvm::Error reduceByCommand(Program &program, llvm::StringRef command,
                            llvm::StringRef pipeline,
                            const std::function<bool()> &interrupted);

} // namespace assay

#endif // ASSAY_TRIAGE_TESTCOMMAND_H
