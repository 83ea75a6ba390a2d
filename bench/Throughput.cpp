// Programs a CPU second: a whole campaign, beside TensorFlow alone taking the
// same programs through the passes, one a call and in batches.

#include "fuzzers/Campaign.h"
#include "fuzzers/Drawing.h"
#include "lib/dialect/Dialects.h"
#include "targets/ModuleText.h"
#include "targets/Pipeline.h"
#include "targets/tensorflow/TensorFlowTarget.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
namespace cl = llvm::cl;

static cl::opt<std::string> tensorFlow("tensorflow", cl::desc("As for assay"));
static cl::opt<double> seconds("seconds", cl::desc("The campaign's length"),
                               cl::init(60));
static cl::opt<unsigned>
    sample("sample", cl::desc("Programs for TensorFlow alone"), cl::init(2048));
static cl::opt<uint64_t> seed("seed", cl::init(1));

static const llvm::ExitOnError orFail("assay-bench-throughput: ", 2);

/// The campaign's first programs, less those that would fail a whole batch.
static std::vector<std::string> drawSample(TensorFlowTarget &target) {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<std::string> texts;
  for (uint64_t index = 0; index < sample; ++index) {
    Program program = freshProgram(*context, seed, index);
    if (target.compileOne(*program.module, kDefaultPipeline).module)
      texts.push_back(printForCompiler(*program.module));
  }
  return texts;
}

/// Counts the worker's CPU time only.
static double rateAlone(TensorFlowTarget &target,
                        llvm::ArrayRef<std::string> texts, size_t batchSize) {
  target.recycle();
  for (size_t first = 0; first < texts.size(); first += batchSize) {
    auto batch = texts.drop_front(first).take_front(batchSize);
    if (batchSize == 1)
      target.runPipeline(batch[0], kDefaultPipeline);
    else
      target.runPipeline("module {\n" + llvm::join(batch, "") + "}",
                         ("builtin.module(" + kDefaultPipeline + ")").str());
  }
  return texts.size() / target.recycle();
}

static CampaignStats runCampaign(TargetOptions target) {
  llvm::SmallString<128> folder;
  orFail(llvm::errorCodeToError(
      llvm::sys::fs::createUniqueDirectory("assay-bench", folder)));
  CampaignOptions options{
      folder.str().str(),
      [&] { return makeTarget(target); },
      target.name,
      {kDefaultPipeline.str(), kCanonicalize.str(), kShapeInference.str()},
      std::chrono::duration<double>(target.name == "builtin" ? seconds / 6
                                                             : seconds)};
  options.seed = seed;
  std::unique_ptr<Campaign> campaign =
      orFail(Campaign::open(std::move(options)));
  orFail(campaign->run({}));
  orFail(llvm::errorCodeToError(llvm::sys::fs::remove_directories(folder)));
  return campaign->stats();
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv);
  std::unique_ptr<TensorFlowTarget> target =
      orFail(TensorFlowTarget::open(tensorFlow));
  std::vector<std::string> texts = drawSample(*target);
  double single = rateAlone(*target, texts, 1);
  auto print = [&](const llvm::Twine &what, double rate) {
    llvm::outs() << llvm::formatv("{0,-48} {1,7:f0} /s {2,6:f2}x\n", what.str(),
                                  rate, rate / single);
    llvm::outs().flush();
  };
  print("TensorFlow " + target->version() + " alone, one a call", single);
  print("TensorFlow " + target->version() + " alone, 128 a call",
        rateAlone(*target, texts, 128));
  for (const TargetOptions &options :
       {TargetOptions{"tensorflow", tensorFlow}, TargetOptions{"builtin"}}) {
    CampaignStats stats = runCampaign(options);
    print("assay fuzz on " + options.name + ", median " +
              llvm::Twine(stats.medianOps()) + " ops",
          stats.programs / stats.cpuSeconds);
  }
}
