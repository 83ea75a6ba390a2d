// A campaign's files. Each is written whole or not at all.

#ifndef ASSAY_FUZZERS_CAMPAIGNFOLDER_H
#define ASSAY_FUZZERS_CAMPAIGNFOLDER_H

#include "fuzzers/CampaignStats.h"
#include "llvm/ADT/DenseSet.h"

namespace assay {

/// With its parents, unless it exists.
llvm::Error makeFolder(const llvm::Twine &path);

class CampaignFolder {
public:
  /// Makes the folder if need be, and locks it against other campaigns.
  static llvm::Expected<std::unique_ptr<CampaignFolder>>
  open(llvm::StringRef path);
  ~CampaignFolder();

  /// Nothing if the campaign is new.
  llvm::Expected<std::optional<CampaignStats>> loadStats() const;
  llvm::Error saveStats(const CampaignStats &stats) const;

  llvm::Expected<llvm::DenseSet<uint64_t>> loadFeatures() const;
  llvm::Error saveFeatures(const llvm::DenseSet<uint64_t> &features) const;

  /// Saves a program under a name made from its text, in `corpus` or the like.
  llvm::Error saveProgram(llvm::StringRef subfolder,
                          llvm::StringRef text) const;

  const std::string &path() const { return root; }
  std::string findingPath(llvm::StringRef id) const {
    return root + "/findings/" + id.str();
  }

private:
  CampaignFolder(std::string root, int lock)
      : root(std::move(root)), lock(lock) {}

  std::string root;
  int lock;
};

} // namespace assay

#endif // ASSAY_FUZZERS_CAMPAIGNFOLDER_H
