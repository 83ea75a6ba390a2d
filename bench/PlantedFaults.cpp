// How many programs an unaided campaign needs to find each planted fault.

#include "test/planted/Hunt.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace assay;
namespace cl = llvm::cl;

static cl::list<std::string> names(cl::Positional, cl::desc("[FAULT...]"));
static cl::opt<unsigned> seeds("seeds", cl::desc("Campaigns for each fault"),
                               cl::init(5));
static cl::opt<uint64_t> runs("runs",
                              cl::desc("Programs before a campaign gives up"),
                              cl::init(50000));

constexpr const char *kRow = "{0,-30} {1,6} {2,7} {3,7}  {4,-12} {5}\n";

/// Says whether every campaign found it.
static bool measure(const PlantedFault &fault) {
  std::vector<uint64_t> needed;
  unsigned found = 0;
  llvm::StringRef kind;
  std::set<std::string> otherCauses;
  for (uint64_t seed = 1; seed <= seeds; ++seed) {
    Hunt result = llvm::ExitOnError("", 2)(hunt(fault, seed, runs));
    needed.push_back(result.kind ? result.programs : runs + 1);
    otherCauses.insert(result.otherCauses.begin(), result.otherCauses.end());
    if (result.kind) {
      ++found;
      kind = nameOf(*result.kind);
    }
  }
  llvm::sort(needed);
  auto spell = [](uint64_t programs) {
    return programs > runs ? ">" + std::to_string(runs)
                           : std::to_string(programs);
  };
  llvm::outs() << llvm::formatv(
      kRow, fault.name, found, spell(needed[needed.size() / 2]),
      spell(needed.back()), kind, llvm::join(otherCauses, " "));
  llvm::outs().flush();
  return found == seeds;
}

int main(int argc, char **argv) try {
  cl::ParseCommandLineOptions(argc, argv);
  if (seeds == 0)
    throw std::invalid_argument("--seeds takes 1 or more");
  std::vector<PlantedFault> faults;
  for (const std::string &name : names)
    faults.push_back(plantedFault(name));
  if (faults.empty())
    faults = plantedFaults();
  llvm::outs() << llvm::formatv(kRow, "fault", "found", "median", "most",
                                "kind", "also blamed");
  return llvm::count_if(faults, measure) == std::ssize(faults) ? 0 : 1;
} catch (const std::invalid_argument &error) {
  llvm::errs() << error.what() << '\n';
  return 2;
}
