#include "fuzzers/libfuzzer/Options.h"

#include "llvm/Support/CommandLine.h"

using namespace assay;
namespace cl = llvm::cl;

constexpr int kBadUsage = 2;
const llvm::ExitOnError libfuzzer::orFail("assay: ", kBadUsage);

static libfuzzer::Options given;

static cl::OptionCategory category("Options of assay");
static cl::opt<std::string, true>
    rules("rules", cl::desc("The in-tree rules: default or tf-2019"),
          cl::location(given.rules), cl::cat(category));
static cl::opt<std::string, true> tensorFlow(
    "tensorflow", cl::desc("A wheel's tensorflow folder or a conda prefix"),
    cl::value_desc("dir"), cl::location(given.tensorFlow), cl::cat(category));
static cl::opt<std::string, true>
    known("known", cl::desc("Findings to pass over, as for assay fuzz"),
          cl::value_desc("file"), cl::location(given.known), cl::cat(category));
static cl::opt<std::string, true> keepGoing(
    "keep-going", cl::desc("Save each new finding here, and do not abort"),
    cl::value_desc("dir"), cl::location(given.keepGoing), cl::cat(category));

void libfuzzer::parseOptions(llvm::ArrayRef<char *> arguments) {
  std::vector<const char *> ours = {arguments.front()};
  for (llvm::StringRef argument : arguments.drop_front())
    if (argument.starts_with("--"))
      ours.push_back(argument.data());
  cl::HideUnrelatedOptions(category);
  if (!cl::ParseCommandLineOptions(
          ours.size(), ours.data(),
          "A libFuzzer target. Write --option=value. -help=1 lists libFuzzer's "
          "own flags.\n",
          &llvm::errs(), /*VFS=*/nullptr, "ASSAY_FUZZ_OPTIONS"))
    std::exit(kBadUsage);
}

const libfuzzer::Options &libfuzzer::options() { return given; }
