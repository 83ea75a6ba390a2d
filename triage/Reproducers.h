// The files with which someone else can see a finding.

#ifndef ASSAY_TRIAGE_REPRODUCERS_H
#define ASSAY_TRIAGE_REPRODUCERS_H

#include "triage/Finding.h"

namespace assay {

/// A lit test that passes once the fault is gone. `assay check` reads it.
std::string litReproducer(const Finding &finding);

} // namespace assay

#endif // ASSAY_TRIAGE_REPRODUCERS_H
