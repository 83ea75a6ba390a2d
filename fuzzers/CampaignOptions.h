// What a campaign is asked to do.

#ifndef ASSAY_FUZZERS_CAMPAIGNOPTIONS_H
#define ASSAY_FUZZERS_CAMPAIGNOPTIONS_H

#include "generators/Generator.h"
#include "targets/Target.h"

#include <chrono>

namespace assay {

using TargetFactory = std::function<llvm::Expected<std::unique_ptr<Target>>()>;

struct CampaignOptions {
  std::string folder;
  /// Makes a target for each job.
  TargetFactory makeTarget;
  std::string targetName;
  /// Batches take these in turn, as `Target::prepare` spells them.
  std::vector<std::string> pipelines;
  /// Without either limit, it runs until it is stopped.
  std::optional<std::chrono::duration<double>> time;
  std::optional<uint64_t> runs;
  /// Without one, a resumed campaign keeps its seed and a new one draws one.
  std::optional<uint64_t> seed;
  unsigned jobs = 1;
  /// Only programs whose index is `shard` modulo `shards` are drawn.
  uint64_t shard = 0, shards = 1;
  GeneratorOptions generator;
  /// A file or folder of the user's programs to judge and mutate.
  std::string seeds;
  /// Without guidance all programs are random, which serves as a baseline.
  bool guided = true;

  /// The place of this shard's `index`th program among those of the seed.
  uint64_t indexInSeed(uint64_t index) const { return index * shards + shard; }
};

} // namespace assay

#endif // ASSAY_FUZZERS_CAMPAIGNOPTIONS_H
