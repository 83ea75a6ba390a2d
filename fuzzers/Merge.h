// Makes one campaign of many.

#ifndef ASSAY_FUZZERS_MERGE_H
#define ASSAY_FUZZERS_MERGE_H

#include "fuzzers/Campaign.h"

namespace assay {

struct Merged {
  CampaignStats stats;
  /// The most severe first.
  std::vector<FindingSummary> findings;
  size_t corpusFiles = 0, corpusFilesKept = 0;
};

/// What `out` holds already counts as one more input. The others are only
/// read, and all are checked before `out` is changed.
llvm::Expected<Merged> mergeCampaigns(llvm::StringRef out,
                                      llvm::ArrayRef<std::string> inputs);

} // namespace assay

#endif // ASSAY_FUZZERS_MERGE_H
