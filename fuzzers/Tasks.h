// The pieces of work that a campaign hands to its jobs.
//
// A task holds all that its job needs, and takes all that comes of it. What a
// job does therefore depends on the task alone, and not on the other jobs.

#ifndef ASSAY_FUZZERS_TASKS_H
#define ASSAY_FUZZERS_TASKS_H

#include "fuzzers/CampaignStats.h"
#include "fuzzers/Corpus.h"
#include "fuzzers/Steering.h"
#include "fuzzers/Suspects.h"
#include "llvm/ADT/StringSet.h"

#include <variant>

namespace assay {

/// How often each feature of a rewrite has been to the solver.
using ProofCounts = llvm::DenseMap<uint64_t, unsigned>;

/// Programs to draw, compile and judge together.
struct Batch {
  /// Where one program comes from. Without a parent it is generated.
  struct Origin {
    SharedProgram parent, donor;
    /// Whether the parent itself is to be judged.
    bool verbatim = false;
  };
  /// A program that seemed to reach something new.
  struct Discovery {
    std::string text;
    std::vector<uint64_t> features;
    bool isSound;
  };
  struct Unjudged {
    std::string reason, text;
    bool kernelDied;
  };

  /// The first program has this index, and the others follow it.
  uint64_t seed, first;
  std::vector<Origin> origins;
  llvm::StringRef pipeline;
  bool checkInvariants;
  Steering steering;
  ProofCounts proofCounts;

  /// The size of each program that was judged.
  llvm::SmallVector<size_t, 64> sizes;
  /// The coarse features of each program, one after the other.
  std::vector<uint64_t> rewrites;
  std::vector<Discovery> discoveries;
  std::vector<Suspect> suspects;
  std::vector<Unjudged> unjudged;
  /// The features of what went to the solver.
  std::vector<uint64_t> proved;
  SolverStats solver;
};

/// A faulty program to reduce and blame.
struct Inquiry {
  Suspect suspect;
  llvm::StringSet<> knownIds;

  std::unique_ptr<mlir::MLIRContext> context;
  /// Nothing if the fault did not show again.
  std::optional<Finding> finding;
  std::optional<Steering::Lesson> lesson;
};

using Task = std::variant<Batch, Inquiry>;

} // namespace assay

#endif // ASSAY_FUZZERS_TASKS_H
