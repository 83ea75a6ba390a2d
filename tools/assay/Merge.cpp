// assay merge: one campaign from many shards.

#include "fuzzers/Merge.h"
#include "tools/assay/FindingTable.h"

using namespace assay;

static Exit run();
static Command command("merge", "Make one campaign of many shards", run);
static Flag<std::string> folder(command, "out",
                                "The campaign folder; added to if it exists",
                                cl::Required, cl::value_desc("dir"));
static cl::list<std::string> inputs(cl::Positional, cl::desc("DIR..."),
                                    cl::OneOrMore, cl::sub(command),
                                    cl::cat(flagCategory()));
static Gate gate(command);
static JsonFlag json(command);

static Exit run() {
  gate.open();
  Merged merged = orFail(mergeCampaigns(folder, inputs));
  printCampaign(folder, merged.findings, merged.stats, gate, json);
  if (!json)
    llvm::outs() << "The corpus keeps " << merged.corpusFilesKept << " of "
                 << merged.corpusFiles << " programs\n";
  return gate.close();
}
