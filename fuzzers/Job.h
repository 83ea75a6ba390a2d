// One thread of a campaign: generate, compile, judge, triage.

#ifndef ASSAY_FUZZERS_JOB_H
#define ASSAY_FUZZERS_JOB_H

#include "fuzzers/Campaign.h"

namespace assay {

/// Returns when the campaign has no more batches.
void runJob(Campaign &campaign, Target &target);

} // namespace assay

#endif // ASSAY_FUZZERS_JOB_H
