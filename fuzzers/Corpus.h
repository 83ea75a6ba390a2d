// The programs that a campaign mutates: its discoveries, and the user's seeds.

#ifndef ASSAY_FUZZERS_CORPUS_H
#define ASSAY_FUZZERS_CORPUS_H

#include "generators/Choices.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace assay {

/// As `printProgram` writes it. Text can go to any job and any context.
using SharedProgram = std::shared_ptr<const std::string>;

class Corpus {
public:
  /// A program that has reached `newFeatures` first, under `pipeline`.
  void add(std::string text, llvm::StringRef pipeline,
           llvm::ArrayRef<uint64_t> newFeatures);
  /// Takes in what an earlier run has saved in a `corpus` folder.
  llvm::Error addSaved(llvm::StringRef folder);
  /// Takes in each public function of the MLIR files under `path`.
  llvm::Error addSeeds(llvm::StringRef path);

  llvm::ArrayRef<SharedProgram> seeds() const { return userSeeds; }
  /// Modules under the seeds' path that do not verify.
  size_t unreadSeeds() const { return unread; }
  /// Null if there is nothing to choose from.
  SharedProgram choose(llvm::StringRef pipeline, Choices &choices) const;

private:
  struct Pool {
    /// In the order of their discovery.
    std::vector<SharedProgram> reachedCode, reachedRewrites;
  };

  llvm::StringMap<Pool> byPipeline;
  std::vector<SharedProgram> userSeeds;
  size_t unread = 0;
};

} // namespace assay

#endif // ASSAY_FUZZERS_CORPUS_H
