// A finding as a folder: finding.json and the reproducers.

#ifndef ASSAY_TRIAGE_SAVEDFINDING_H
#define ASSAY_TRIAGE_SAVEDFINDING_H

#include "triage/Files.h"
#include "triage/Finding.h"

namespace assay {

/// Creates `folder`, whole or not at all. If it holds a finding already, that
/// one stays. `firstSeenSeconds` counts from the start of the campaign.
llvm::Error saveFinding(llvm::StringRef folder, const Finding &finding,
                        llvm::StringRef targetVersion,
                        double firstSeenSeconds = 0);

/// Replaces finding.json in one step. One writer at a time may call it.
llvm::Error setTimesSeen(llvm::StringRef folder, int64_t times);

/// Makes `to` a copy of the finding in `from`, with `record` as finding.json.
llvm::Error copyFinding(llvm::StringRef from, llvm::StringRef to,
                        llvm::json::Object record);

/// The contents of finding.json.
llvm::Expected<llvm::json::Object> readFindingRecord(llvm::StringRef folder);
/// The verdict in such a record, without its input.
Verdict verdictOf(const llvm::json::Object &record);

llvm::Expected<Finding> loadFinding(llvm::StringRef folder,
                                    mlir::MLIRContext &context);

/// The folders of the findings in a campaign folder or its `findings`, sorted;
/// or `folder` itself, if it is a finding's.
llvm::Expected<std::vector<std::string>> listFindings(llvm::StringRef folder);

} // namespace assay

#endif // ASSAY_TRIAGE_SAVEDFINDING_H
