// A fuzzing campaign: its options, and the state that its jobs share.

#ifndef ASSAY_FUZZERS_CAMPAIGN_H
#define ASSAY_FUZZERS_CAMPAIGN_H

#include "fuzzers/CampaignFolder.h"
#include "fuzzers/Steering.h"
#include "generators/Generator.h"
#include "triage/Finding.h"
#include "llvm/ADT/StringSet.h"

#include <atomic>
#include <chrono>
#include <mutex>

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
};

/// A finding or a note, as the closing table shows it.
struct FindingSummary {
  std::string id, folder, pipeline;
  /// Without its input, which belongs to one thread.
  Verdict verdict;
  size_t ops = 0;
  uint64_t timesSeen = 1;
};

class Campaign {
public:
  /// Resumes if the folder holds a campaign.
  static llvm::Expected<std::unique_ptr<Campaign>>
  open(CampaignOptions options);

  /// Called one at a time, on any thread; they may call only `requestStop`.
  struct Listener {
    std::function<void(const FindingSummary &)> onNewFinding =
        [](const FindingSummary &) {};
    std::function<void(const CampaignStats &, size_t findings, size_t notes)>
        onProgress = [](auto &&...) {};
  };
  llvm::Error run(Listener listener);
  /// Safe in a signal handler. Jobs finish the batch in hand.
  void requestStop() { stopping = true; }

  const CampaignStats &stats() const { return figures; }
  /// The most severe first.
  std::vector<FindingSummary> findings() const;

  // What the jobs call.

  struct Batch {
    uint64_t seed, first, count;
    llvm::StringRef pipeline;
    bool checkInvariants;
    Steering steering;
  };
  /// What a job counted in one batch.
  struct Tally {
    llvm::SmallVector<size_t, 64> judgedSizes;
    uint64_t inconclusive = 0, unreduced = 0;
    SolverStats solver;
  };

  const CampaignOptions &options() const { return settings; }
  std::optional<Batch> claimBatch();
  void finishBatch(const Batch &batch, const Tally &tally);
  bool isOver() const;
  /// Whether any of the features is new.
  bool addFeatures(llvm::ArrayRef<uint64_t> features);
  void addToCorpus(llvm::StringRef text);
  void addKernelCrash(llvm::StringRef op, llvm::StringRef text);
  void addInconclusive(llvm::StringRef reason, llvm::StringRef text);
  bool isKnown(llvm::StringRef id);
  void addFinding(const Finding &finding, mlir::ModuleOp source);
  /// If `program` resembles a known fault of that kind, steers further from it.
  bool resemblesKnown(const Program &program, Kind kind);
  void addWorkerTime(double cpuSeconds);

private:
  explicit Campaign(CampaignOptions options) : settings(std::move(options)) {}

  llvm::Error resume();
  /// Stops the campaign on the first error, which `run` then returns.
  void check(llvm::Error error);
  void updateClocks();
  void save();
  size_t count(Verdict::Status status) const;

  const CampaignOptions settings;
  std::unique_ptr<CampaignFolder> folder;
  std::atomic<bool> stopping = false;
  std::chrono::steady_clock::time_point started;

  std::mutex mutex;
  Listener listener;
  std::optional<std::string> failure;
  CampaignStats figures;
  std::map<std::string, FindingSummary, std::less<>> known;
  llvm::StringSet<> unsavedCounts, savedExamples;
  llvm::DenseSet<uint64_t> features;
  Steering steering;
  uint64_t drawn = 0, batches = 0;
  double secondsBefore = 0, lastSaved = 0, ownCpuSeen = 0;
};

} // namespace assay

#endif // ASSAY_FUZZERS_CAMPAIGN_H
