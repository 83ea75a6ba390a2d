// Verdicts as people read them, and the exit status that they add up to.

#ifndef ASSAY_TOOLS_ASSAY_VERDICTOUTPUT_H
#define ASSAY_TOOLS_ASSAY_VERDICTOUTPUT_H

#include "oracles/judge/Verdict.h"
#include "tools/assay/Command.h"

namespace assay {

/// One line for the verdict, and indented lines for its evidence.
void printVerdict(llvm::raw_ostream &out, const Verdict &verdict);

Exit exitFor(Verdict::Status status, bool strict);
/// Bad input outranks a finding, which outranks an inconclusive verdict.
Exit worseOf(Exit left, Exit right);

} // namespace assay

#endif // ASSAY_TOOLS_ASSAY_VERDICTOUTPUT_H
