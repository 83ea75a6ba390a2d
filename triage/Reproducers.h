// The files with which someone else can see a finding.

#ifndef ASSAY_TRIAGE_REPRODUCERS_H
#define ASSAY_TRIAGE_REPRODUCERS_H

#include "triage/Finding.h"

namespace assay {

/// A lit test that passes once the fault is gone. `assay check` reads it.
std::string litReproducer(const Finding &finding);
/// A script that needs only TensorFlow, and exits with 1 while it has the
/// fault.
std::string pythonReproducer(const Finding &finding);
/// Markdown to paste into an issue.
std::string issueText(const Finding &finding, llvm::StringRef targetVersion);

/// What the guilty step does wrong, to follow its name: `changes a result`.
llvm::StringRef describe(Kind kind);

} // namespace assay

#endif // ASSAY_TRIAGE_REPRODUCERS_H
