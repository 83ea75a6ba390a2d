// Times every command as a process, on inputs that grow in tenfold steps.

#include "bench/commands/Rows.h"
#include "targets/tensorflow/TensorFlowTarget.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

#include <random>

using namespace assay::bench;
using namespace llvm;

static cl::opt<std::string>
    filter("filter", cl::desc("A regular expression that picks rows by name"),
           cl::init("."));
static cl::opt<bool> quick("quick",
                           cl::desc("Leave out each row's largest size"));
static cl::opt<uint32_t> seed("seed", cl::desc("Default: a fresh one"));
static cl::opt<unsigned>
    cpuLimit("limit", cl::desc("CPU seconds for one process"), cl::init(120));
static cl::opt<std::string>
    keep("keep", cl::desc("Leave inputs and logs in this folder, to profile"),
         cl::value_desc("dir"));

static const ExitOnError orFail("assay-bench-commands: ", 2);

constexpr double kMostGrowth = 12, kInstantSeconds = 0.05,
                 kCampaignMegabytes = 1000;

/// Of a short run, the median of several, since noise is most of one.
static Cost steadyCost(function_ref<Cost()> run) {
  constexpr double kEnoughSeconds = 0.5;
  constexpr size_t kMostRuns = 5;
  SmallVector<Cost> costs;
  for (double total = 0; total < kEnoughSeconds && costs.size() < kMostRuns;)
    total += costs.emplace_back(run()).cpuSeconds;
  sort(costs, [](const Cost &a, const Cost &b) {
    return a.cpuSeconds < b.cpuSeconds;
  });
  return costs[(costs.size() - 1) / 2];
}

static double workerStartUpSeconds() {
  return steadyCost([] {
           return Cost{orFail(assay::TensorFlowTarget::open(""))->recycle()};
         })
      .cpuSeconds;
}

/// The row's own target in words, and whether `cost` meets it.
static std::pair<std::string, bool> judge(Bound bound, const Cost &cost) {
  switch (bound) {
  case Bound::Instant:
    return {"under 50 ms", cost.cpuSeconds < kInstantSeconds};
  case Bound::TwiceStartUp: {
    double startUp = workerStartUpSeconds();
    return {formatv("under twice the worker's {0:f3} s", startUp),
            cost.cpuSeconds < 2 * startUp};
  }
  case Bound::CampaignMemory:
    return {"under 1 GB", cost.megabytes < kCampaignMegabytes};
  default:
    return {"", true};
  }
}

/// Prints a line for each size. False if a target is not met.
static bool runRow(const Row &row, Workshop &workshop) {
  bool allMet = true;
  auto mark = [&](StringRef target, bool met) {
    outs() << (met ? "  met: " : "  NOT MET: ") << target;
    allMet &= met;
  };
  size_t largest = row.sizes.largest / (quick ? 10 : 1);
  std::optional<Cost> previous;
  for (size_t size = row.sizes.smallest; !previous || size <= largest;
       size *= 10) {
    CommandLine command;
    std::string log;
    Cost cost = steadyCost([&] {
      command = row.command(size);
      return measure(command, log = workshop.freshPath(), cpuLimit);
    });
    outs() << formatv("{0,-30} {1,10:N} {2,-9} {3,8:f3} s {4,6:f0} MB",
                      row.name, size, row.sizes.unit, cost.cpuSeconds,
                      cost.megabytes);
    if (!is_contained(row.exitStatuses, cost.exitStatus)) {
      outs() << formatv("  NOT MET: status {0} from {1}\n", cost.exitStatus,
                        join(command, " "));
      return false;
    }
    if (previous) {
      double time = cost.cpuSeconds / previous->cpuSeconds,
             memory = cost.megabytes / previous->megabytes;
      outs() << formatv("  time x{0,-5:f1} memory x{1,-5:f1}", time, memory);
      mark("growth", std::max(time, memory) <= kMostGrowth);
    }
    if (auto [target, met] = judge(row.bound, cost); !target.empty())
      mark(target, met);
    outs() << '\n';
    previous = cost;
  }
  return allMet;
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(
      argc, argv,
      "CPU time and peak memory of each command. ASSAY_TENSORFLOW picks the "
      "TensorFlow. The status is 1 if a target is not met.\n");
  outs().SetUnbuffered();
  Regex chosen(filter);
  if (std::string problem; !chosen.isValid(problem))
    orFail(createStringError("--filter: " + problem));
  if (!seed.getNumOccurrences())
    seed = std::random_device()();
  SmallString<128> folder(keep);
  orFail(errorCodeToError(
      keep.empty()
          ? sys::fs::createUniqueDirectory("assay-bench", folder)
          : sys::fs::create_directory(keep, /*IgnoreExisting=*/false)));
  Workshop workshop(
      folder.str().str(),
      sys::path::parent_path(sys::fs::getMainExecutable(nullptr, nullptr))
          .str(),
      seed);

  outs() << "seed " << seed << '\n';
  size_t rows = 0, met = 0;
  for (const Row &row : allRows(workshop)) {
    if (!chosen.match(row.name))
      continue;
    ++rows;
    met += runRow(row, workshop);
  }
  if (keep.empty())
    orFail(errorCodeToError(sys::fs::remove_directories(folder)));
  if (rows == 0)
    orFail(createStringError("--filter picks no row"));
  outs() << formatv("{0} of {1} rows meet their targets\n", met, rows);
  return met == rows ? 0 : 1;
}
