// A fuzzing campaign: runs the jobs, and keeps what comes of their tasks.

#ifndef ASSAY_FUZZERS_CAMPAIGN_H
#define ASSAY_FUZZERS_CAMPAIGN_H

#include "fuzzers/CampaignFolder.h"
#include "fuzzers/Planner.h"
#include "fuzzers/Schedule.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace assay {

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

  const Corpus &corpus() const { return planner.corpus; }

  // What the jobs call.

  const CampaignOptions &options() const { return settings; }
  bool isOver() const;
  /// Waits for a task. Null once the campaign is over.
  Task *claim();
  void finish(Task &task);
  /// Whether any of the features is new so far.
  bool isAnyNew(llvm::ArrayRef<uint64_t> features);
  void addWorkerTime(double cpuSeconds);

private:
  explicit Campaign(CampaignOptions options) : settings(std::move(options)) {}

  llvm::Error resume();
  void takeIn(Batch &batch);
  void takeIn(Inquiry &inquiry);
  void keepExample(const Batch::Unjudged &program);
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
  std::condition_variable taskFinished;
  Planner planner{settings};
  std::optional<Schedule> schedule;
  Listener listener;
  std::optional<std::string> failure;
  CampaignStats figures;
  std::map<std::string, FindingSummary, std::less<>> known;
  llvm::StringSet<> unsavedCounts, savedExamples;
  std::vector<CodeUnit> patterns;
  llvm::DenseSet<uint64_t> features;
  size_t featuresSaved = 0;
  double secondsBefore = 0, lastSaved = 0, ownCpuSeen = 0;
};

} // namespace assay

#endif // ASSAY_FUZZERS_CAMPAIGN_H
