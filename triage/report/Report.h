// A campaign for people: as one HTML page that needs no other file, or a table.

#ifndef ASSAY_TRIAGE_REPORT_REPORT_H
#define ASSAY_TRIAGE_REPORT_REPORT_H

#include "llvm/Support/JSON.h"

namespace assay {

struct CampaignRecord {
  /// stats.json, if there is one.
  llvm::json::Object stats;
  /// Each finding.json, with the text of its `program`. The most severe first.
  std::vector<llvm::json::Object> findings;
};

llvm::Expected<CampaignRecord> readCampaignRecord(llvm::StringRef folder);

std::string renderReport(const CampaignRecord &campaign);
/// Only the findings, as a Markdown table.
std::string renderTable(const CampaignRecord &campaign);

} // namespace assay

#endif // ASSAY_TRIAGE_REPORT_REPORT_H
