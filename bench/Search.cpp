// Guided against unguided search: causes found and blocks reached in one time.

#include "fuzzers/Campaign.h"
#include "fuzzers/CoverageTable.h"
#include "targets/Pipeline.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

#include <thread>

using namespace assay;
namespace cl = llvm::cl;

static cl::opt<std::string> tensorFlow("tensorflow", cl::desc("As for assay"));
static cl::opt<std::string>
    out("out", cl::desc("A new folder for the two campaigns"), cl::Required);
static cl::opt<double> seconds("seconds", cl::desc("The length of both"),
                               cl::init(300));
static cl::opt<uint64_t> seed("seed", cl::init(1));

static const llvm::ExitOnError orFail("assay-bench-search: ", 2);

static llvm::Expected<std::unique_ptr<Target>> openTarget() {
  return makeTarget({"tensorflow", tensorFlow});
}

static std::unique_ptr<Campaign> openCampaign(bool guided) {
  CampaignOptions options{
      out + (guided ? "/guided" : "/unguided"),
      openTarget,
      "tensorflow",
      {kDefaultPipeline.str(), kCanonicalize.str(), kShapeInference.str()},
      std::chrono::duration<double>(seconds)};
  options.seed = seed;
  options.guided = guided;
  return orFail(Campaign::open(std::move(options)));
}

static void printRow(const Campaign &campaign, llvm::ArrayRef<CodeUnit> units) {
  const CampaignOptions &options = campaign.options();
  size_t blocks = 0, fired = 0;
  for (const UnitCoverage &row :
       tabulate(units, orFail(CampaignFiles(options.folder).loadFeatures()))) {
    blocks += row.unit->group == CodeUnit::Group::Other ? 0 : row.reached;
    fired += row.fired;
  }
  llvm::outs() << llvm::formatv(
      "{0,-9} {1,8} {2,6} {3,6} {4,14}\n",
      options.guided ? "guided" : "unguided", campaign.stats().programs,
      campaign.stats().timeline.back().causes, blocks, fired);
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv);
  std::unique_ptr<Campaign> guided = openCampaign(true),
                            unguided = openCampaign(false);
  // Side by side, so that both meet the same noise.
  std::thread baseline([&] { orFail(unguided->run({})); });
  orFail(guided->run({}));
  baseline.join();

  std::unique_ptr<Target> target = orFail(openTarget());
  llvm::outs() << "search    programs causes blocks patterns fired\n";
  printRow(*guided, target->watchCoverage());
  printRow(*unguided, target->watchCoverage());
}
