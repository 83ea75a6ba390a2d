// assay fuzz: generate, compile, judge, reduce, group by cause.

#include "fuzzers/Campaign.h"
#include "targets/Pipeline.h"
#include "tools/assay/FindingTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>

using namespace assay;

static Exit run();
static Command command("fuzz", "Search for faults, and save each cause once",
                       run);
static Flag<std::string> folder(command, "out",
                                "The campaign folder; resumed if it exists",
                                cl::Required, cl::value_desc("dir"));
static Flag<std::string> timeLimit(
    command, "time",
    "How long to run: 40s, 10m, 2h. Default: 10m, unless --runs is given",
    cl::value_desc("time"));
static Flag<uint64_t> runs(command, "runs", "How many programs to draw");
static Flag<uint64_t>
    seed(command, "seed", "The seed. Default: the folder's, else a random one");
static Flag<unsigned> jobs(command, "j", "Jobs to run side by side",
                           cl::init(1), cl::Prefix);
static OpsFlag ops(command);
static Flag<std::string>
    seeds(command, "seeds", "Also judge and mutate the programs in this folder",
          cl::value_desc("dir"));
static Flag<std::string>
    shard(command, "shard",
          "Draw only the Ith of N parts of the programs, from 0",
          cl::value_desc("I/N"), cl::init("0/1"));
static Flag<std::string> pipeline(command, "pipeline",
                                  "The passes. Default: tf-shape-inference and "
                                  "canonicalize, together and alone");
static Flag<bool>
    allPasses(command, "all-passes",
              "Also run each other pass that should keep meaning");
static Gate gate(command);
static TargetFlags targetFlags(command);
static JsonFlag json(command);

static std::chrono::duration<double> parseTime(llvm::StringRef text) {
  llvm::StringRef number = text;
  double unit = number.consume_back("d")   ? 86400
                : number.consume_back("h") ? 3600
                : number.consume_back("m") ? 60
                                           : 1;
  if (unit == 1)
    number.consume_back("s");
  double count = 0;
  if (!llvm::to_float(number, count) || !(count > 0 && count * unit < 1e9))
    failUsage("--time takes a length such as 40s, 10m or 2h, not '" + text +
              "'");
  return std::chrono::duration<double>(count * unit);
}

static std::vector<std::string> choosePipelines(Target &target) {
  std::vector<std::string> pipelines;
  if (pipeline.getNumOccurrences())
    pipelines.push_back(orFail(target.prepare(pipeline)));
  else
    for (llvm::StringRef usual :
         {kDefaultPipeline, kCanonicalize, kShapeInference})
      pipelines.push_back(orFail(target.prepare(usual)));
  for (llvm::StringRef pass : allPasses ? meaningPreservingPasses()
                                        : llvm::ArrayRef<llvm::StringLiteral>())
    if (std::optional<std::string> prepared =
            llvm::expectedToOptional(target.prepare(pass)))
      pipelines.push_back(*prepared);
  return pipelines;
}

static CampaignOptions readOptions() {
  constexpr unsigned kMaxJobs = 1024;
  CampaignOptions options{folder};
  if (timeLimit.getNumOccurrences() || !runs.getNumOccurrences())
    options.time =
        parseTime(timeLimit.getNumOccurrences() ? timeLimit.getValue() : "10m");
  if (runs.getNumOccurrences())
    options.runs = runs;
  if (seed.getNumOccurrences())
    options.seed = seed;
  if (jobs == 0 || jobs > kMaxJobs)
    failUsage("-j takes a number from 1 to " + llvm::Twine(kMaxJobs));
  options.jobs = jobs;
  auto [part, parts] = llvm::StringRef(shard).split('/');
  if (!llvm::to_integer(part, options.shard, 10) ||
      !llvm::to_integer(parts, options.shards, 10) ||
      options.shard >= options.shards)
    failUsage("--shard takes I/N with I from 0 to N-1, not '" + shard + "'");
  options.generator.ops = ops.checked();
  options.seeds = seeds;

  // The target that checks the pipelines goes on to serve the first job.
  auto first = std::make_shared<std::unique_ptr<Target>>(targetFlags.open());
  options.pipelines = choosePipelines(**first);
  options.targetName = targetFlags.options().name;
  options.makeTarget = [first]() -> llvm::Expected<std::unique_ptr<Target>> {
    if (*first)
      return std::move(*first);
    return makeTarget(targetFlags.options());
  };
  return options;
}

static void showProgress(const CampaignStats &stats, size_t findings,
                         size_t notes) {
  llvm::errs() << llvm::formatv(
      "\r\033[K{0,5:f0} s  {1} programs  {2} findings  {3} notes",
      stats.seconds, stats.programs, findings, notes);
}

static Exit run() {
  gate.open();
  static std::unique_ptr<Campaign> campaign =
      orFail(Campaign::open(readOptions()));
  if (size_t unread = campaign->corpus().unreadSeeds())
    llvm::errs() << "assay: left out " << unread
                 << " seeds that do not verify; `assay check` says why\n";
  // The handler stays, since `timeout` and CI runners signal twice.
  struct sigaction action = {};
  action.sa_handler = [](int) { campaign->requestStop(); };
  action.sa_flags = SA_RESTART;
  for (int signal : {SIGINT, SIGTERM})
    sigaction(signal, &action, nullptr);

  Campaign::Listener listener;
  bool live = llvm::errs().is_displayed();
  if (live)
    listener.onProgress = showProgress;
  llvm::Error error = campaign->run(listener);
  if (live)
    llvm::errs() << "\r\033[K";
  orFail(std::move(error));

  printCampaign(folder, campaign->findings(), campaign->stats(), gate, json);
  return gate.close();
}
