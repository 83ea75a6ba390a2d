#include "fuzzers/Planner.h"

#include "fuzzers/CoverageTable.h"

using namespace assay;

/// Large enough to pay off a call's milliseconds, and small enough that a bad
/// program, which spoils its call, costs little.
constexpr uint64_t kOpsPerBatch = 1280;
constexpr uint64_t kBytesPerOp = 150;
/// One batch in this many is compiled twice, to check the invariants.
constexpr uint64_t kInvariantPeriod = 16;
/// In percent.
constexpr unsigned kMutantShare = 35, kMutantShareWithSeeds = 70;

Batch::Origin Planner::chooseOrigin(llvm::StringRef pipeline,
                                    SharedProgram &parent) {
  if (size_t &judged = seedsJudged[pipeline]; judged < corpus.seeds().size())
    return {corpus.seeds()[judged++], nullptr, /*verbatim=*/true};
  Choices choices(seed + 1, options.indexInSeed(nextProgram));
  if (!options.guided ||
      !choices.percent(corpus.seeds().empty() ? kMutantShare
                                              : kMutantShareWithSeeds))
    return {};
  // Reading a parent costs half as much as mutating it, so it serves again.
  if (!parent || choices.percent(30))
    parent = corpus.choose(pipeline, choices);
  return {parent,
          choices.percent(12) ? corpus.choose(pipeline, choices) : nullptr};
}

Batch Planner::planBatch() {
  auto [round, turn] = std::lldiv(batches++, options.pipelines.size());
  llvm::StringRef pipeline = options.pipelines[turn];
  Batch batch{seed,
              nextProgram,
              {},
              pipeline,
              round % kInvariantPeriod == 0,
              options.guided ? steering.under(pipeline) : Steering(),
              proofCounts};
  SharedProgram lastParent;
  for (uint64_t ops = 0; ops < kOpsPerBatch && drawn != options.runs;
       ++drawn, ++nextProgram) {
    const SharedProgram &parent =
        batch.origins.emplace_back(chooseOrigin(pipeline, lastParent)).parent;
    // A user's model may fill a batch alone.
    ops += std::max<uint64_t>(options.generator.ops,
                              parent ? parent->size() / kBytesPerOp : 0);
  }
  return batch;
}

std::optional<Task> Planner::plan() {
  if (std::optional<Suspect> suspect = suspects.take(steering))
    return Inquiry{std::move(*suspect), knownIds};
  if (drawn == options.runs)
    return std::nullopt;
  return planBatch();
}

void Planner::adopt(std::string text, llvm::StringRef pipeline,
                    std::vector<uint64_t> newFeatures) {
  // Blocks that the first programs reach are common, and need no help. A few
  // also depend on the addresses in TensorFlow's hash tables, and would make
  // short runs of one seed differ.
  constexpr uint64_t kProgramsBeforeBlocksAreRare = 10'000;
  if (nextProgram < kProgramsBeforeBlocksAreRare)
    llvm::erase_if(newFeatures, [](uint64_t feature) {
      return sortOf(feature) == FeatureSort::Block;
    });
  if (!newFeatures.empty())
    corpus.add(std::move(text), pipeline, newFeatures);
}

void Planner::learn(Batch &batch) {
  steering.relax(batch.steering, batch.sizes.size());
  for (uint64_t feature : batch.proved)
    ++proofCounts[feature];
  suspects.countBatch(batch.rewrites);
  for (Suspect &suspect : batch.suspects)
    suspects.add(std::move(suspect));
}
