// One thread of a campaign, which does the tasks that it is given.

#ifndef ASSAY_FUZZERS_JOB_H
#define ASSAY_FUZZERS_JOB_H

#include "fuzzers/Campaign.h"

namespace assay {

/// Returns when the campaign has no more tasks.
void runJob(Campaign &campaign, Target &target);

} // namespace assay

#endif // ASSAY_FUZZERS_JOB_H
