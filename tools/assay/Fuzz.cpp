// assay fuzz: generate, compile, judge, reduce, group by cause.

#include "fuzzers/Campaign.h"
#include "targets/Pipeline.h"
#include "tools/assay/VerdictOutput.h"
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
    shard(command, "shard",
          "Draw only the Ith of N parts of the programs, from 0",
          cl::value_desc("I/N"), cl::init("0/1"));
static Flag<std::string> pipeline(command, "pipeline",
                                  "The passes. Default: tf-shape-inference and "
                                  "canonicalize, together and alone");
static Flag<bool>
    allPasses(command, "all-passes",
              "Also run each other pass that should keep meaning");
static Flag<bool> strict(command, "strict", "Let notes fail the run");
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

static llvm::json::Object describe(const FindingSummary &finding) {
  llvm::json::Object line = toJSON(finding.verdict);
  line["id"] = finding.id;
  line["folder"] = finding.folder;
  line["pipeline"] = finding.pipeline;
  line["times_seen"] = finding.timesSeen;
  return line;
}

static void printTable(const Campaign &campaign) {
  constexpr const char *kRow =
      "{0,-8} {1,-12} {2,-44} {3,-9} {4,4} {5,6}  {6}\n";
  std::vector<FindingSummary> findings = campaign.findings();
  if (!findings.empty())
    llvm::outs() << llvm::formatv(kRow, "verdict", "kind", "cause", "confirmed",
                                  "ops", "seen", "id");
  size_t notes = 0;
  for (const FindingSummary &finding : findings) {
    const Verdict &verdict = finding.verdict;
    notes += verdict.status == Verdict::Status::Note;
    llvm::outs() << llvm::formatv(kRow, nameOf(verdict.status),
                                  nameOf(*verdict.kind), verdict.cause,
                                  verdict.confirmed ? "yes" : "no", finding.ops,
                                  finding.timesSeen, finding.id);
  }
  const CampaignStats &stats = campaign.stats();
  llvm::outs() << llvm::formatv("\n{0} findings and {1} notes from {2} "
                                "programs on {3} {4}, seed {5}, in {6:f0} s "
                                "({7:f0} programs a CPU second)\n",
                                findings.size() - notes, notes, stats.programs,
                                stats.target, stats.version, stats.seed,
                                stats.seconds,
                                stats.programs / stats.cpuSeconds);
  if (!findings.empty())
    llvm::outs() << "Each has its reproducers in " << folder
                 << "/findings/ID\n";
  if (stats.inconclusive)
    llvm::outs() << stats.inconclusive << " more could not be judged, "
                 << stats.kernelCrashes
                 << " of them because a kernel died; examples are in " << folder
                 << '\n';
}

static void showProgress(const CampaignStats &stats, size_t findings,
                         size_t notes) {
  llvm::errs() << llvm::formatv(
      "\r\033[K{0,5:f0} s  {1} programs  {2} findings  {3} notes",
      stats.seconds, stats.programs, findings, notes);
}

static Exit run() {
  static std::unique_ptr<Campaign> campaign =
      orFail(Campaign::open(readOptions()));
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

  Exit exit =
      campaign->stats().programs == 0 ? Exit::Inconclusive : Exit::Clean;
  for (const FindingSummary &finding : campaign->findings()) {
    exit = worseOf(exit, exitFor(finding.verdict.status, strict));
    if (json)
      printJsonLine(describe(finding));
  }
  if (json) {
    llvm::json::Object stats =
        std::move(*toJSON(campaign->stats()).getAsObject());
    stats.erase("sizes");
    stats.erase("timeline");
    printJsonLine(std::move(stats));
  } else {
    printTable(*campaign);
  }
  return exit;
}
