// What `fuzz` and `merge` say of the findings in a campaign folder.

#ifndef ASSAY_TOOLS_ASSAY_FINDINGTABLE_H
#define ASSAY_TOOLS_ASSAY_FINDINGTABLE_H

#include "fuzzers/Campaign.h"
#include "tools/assay/Gate.h"

namespace assay {

/// Passes the findings through `gate`, and prints them and the figures as a
/// table or as JSON Lines.
void printCampaign(llvm::StringRef folder,
                   llvm::ArrayRef<FindingSummary> findings,
                   const CampaignStats &stats, Gate &gate, bool json);

} // namespace assay

#endif // ASSAY_TOOLS_ASSAY_FINDINGTABLE_H
