// Decides a campaign's next task from what it has learnt so far.

#ifndef ASSAY_FUZZERS_PLANNER_H
#define ASSAY_FUZZERS_PLANNER_H

#include "fuzzers/CampaignOptions.h"
#include "fuzzers/Tasks.h"

namespace assay {

class Planner {
public:
  explicit Planner(const CampaignOptions &options) : options(options) {}

  /// Nothing once all the runs are planned and no suspect is due.
  std::optional<Task> plan();
  /// Takes the suspects out of a finished batch.
  void learn(Batch &batch);
  /// Lets a sound program that has reached something new be mutated.
  void adopt(std::string text, llvm::StringRef pipeline,
             std::vector<uint64_t> newFeatures);

  uint64_t seed = 0, nextProgram = 0;
  Corpus corpus;
  Steering steering;
  llvm::StringSet<> knownIds;

private:
  /// `parent` is that of the batch's last mutant.
  Batch::Origin chooseOrigin(llvm::StringRef pipeline, SharedProgram &parent);
  Batch planBatch();

  const CampaignOptions &options;
  Suspects suspects;
  ProofCounts proofCounts;
  uint64_t drawn = 0, batches = 0;
  /// How many of the user's seeds each pipeline has had as they are.
  llvm::StringMap<size_t> seedsJudged;
};

} // namespace assay

#endif // ASSAY_FUZZERS_PLANNER_H
