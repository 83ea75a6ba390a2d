// Gives one fault one id, whatever program showed it.

#ifndef ASSAY_TRIAGE_GROUPING_H
#define ASSAY_TRIAGE_GROUPING_H

#include "triage/Blame.h"

namespace assay {

/// `Shape` for `InvalidIR` too: a wrong type is caught by the verifier or at
/// run time, as the declared types around it allow.
Kind classOf(Kind kind);

/// The finding's program has only the ops and attributes that the fault needs.
std::string idOf(const Finding &finding, const Culprit &culprit);

} // namespace assay

#endif // ASSAY_TRIAGE_GROUPING_H
