#include "test/planted/Hunt.h"

#include "targets/Pipeline.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

using namespace assay;
using namespace llvm;

Expected<Hunt> assay::hunt(const PlantedFault &fault, uint64_t seed,
                           uint64_t runs) {
  SmallString<128> folder;
  if (std::error_code error =
          sys::fs::createUniqueDirectory("assay-planted", folder))
    return errorCodeToError(error);
  scope_exit cleanUp(
      [&] { std::ignore = sys::fs::remove_directories(folder); });

  CampaignOptions options{folder.str().str()};
  options.makeTarget = [&] { return makeFaultyTarget(fault); };
  options.targetName = "builtin";
  options.pipelines = {kDefaultPipeline.str(), kCanonicalize.str(),
                       kShapeInference.str()};
  options.runs = runs;
  options.seed = seed;
  Expected<std::unique_ptr<Campaign>> campaign = Campaign::open(options);
  if (!campaign)
    return campaign.takeError();

  Hunt result;
  Campaign::Listener listener;
  listener.onNewFinding = [&](const FindingSummary &finding) {
    if (result.kind || finding.verdict.status != Verdict::Status::Finding)
      return;
    if (finding.verdict.cause != fault.cause)
      return result.otherCauses.push_back(finding.verdict.cause);
    result.kind = finding.verdict.kind;
    (*campaign)->requestStop();
  };
  if (Error error = (*campaign)->run(listener))
    return error;
  result.programs = (*campaign)->stats().programs;
  return result;
}
