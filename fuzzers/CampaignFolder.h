// A campaign's files. Each is written whole or not at all.

#ifndef ASSAY_FUZZERS_CAMPAIGNFOLDER_H
#define ASSAY_FUZZERS_CAMPAIGNFOLDER_H

#include "fuzzers/CampaignStats.h"
#include "llvm/ADT/DenseSet.h"

namespace assay {

struct RunLedger;

/// The subfolders that hold programs.
constexpr llvm::StringLiteral kProgramFolders[] = {"corpus", "inconclusive",
                                                   "kernel-crashes"};

/// Where a program goes in a campaign folder: under a name made from its text.
std::string programName(llvm::StringRef subfolder, llvm::StringRef text);

/// Reads a folder, in which a campaign may be running.
class CampaignFiles {
public:
  explicit CampaignFiles(std::string root) : root(std::move(root)) {}

  /// Nothing if the campaign is new.
  llvm::Expected<std::optional<CampaignStats>> loadStats() const;
  llvm::Expected<llvm::DenseSet<uint64_t>> loadFeatures() const;
  /// With all that is saved so far of the last run.
  llvm::Expected<RunLedger> loadRuns() const;

  const std::string &path() const { return root; }
  std::string findingPath(llvm::StringRef id) const {
    return root + "/findings/" + id.str();
  }

protected:
  std::string root;
};

class CampaignFolder : public CampaignFiles {
public:
  /// Makes the folder if need be, locks it against other campaigns, and clears
  /// away the writes that were cut short.
  static llvm::Expected<std::unique_ptr<CampaignFolder>>
  lock(llvm::StringRef path);
  /// The same, for a new run of the campaign.
  static llvm::Expected<std::unique_ptr<CampaignFolder>>
  open(llvm::StringRef path);
  ~CampaignFolder();

  llvm::Error saveStats(const CampaignStats &stats) const;
  llvm::Error saveFeatures(const llvm::DenseSet<uint64_t> &features) const;
  llvm::Error saveRuns(const RunLedger &ledger) const;
  /// `subfolder` is one of `kProgramFolders`.
  llvm::Error saveProgram(llvm::StringRef subfolder,
                          llvm::StringRef text) const;

private:
  CampaignFolder(std::string root, int descriptor)
      : CampaignFiles(std::move(root)), descriptor(descriptor) {}

  int descriptor;
};

} // namespace assay

#endif // ASSAY_FUZZERS_CAMPAIGNFOLDER_H
