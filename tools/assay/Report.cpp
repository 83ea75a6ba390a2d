// assay report: a campaign as one page.

#include "triage/report/Report.h"
#include "tools/assay/Command.h"
#include "triage/SavedFinding.h"

using namespace assay;

static Exit run();
static Command command("report", "Write a campaign's findings as one HTML page",
                       run);
static cl::opt<std::string> folder(cl::Positional, cl::desc("DIR"),
                                   cl::Required, cl::sub(command),
                                   cl::cat(flagCategory()));
static Flag<std::string>
    output(command, "o", "Where to write the page. Default: DIR/report.html",
           cl::value_desc("file"));
static Flag<bool> markdown(command, "markdown",
                           "Print a Markdown table of the findings instead");
static JsonFlag json(command);

static Exit run() {
  CampaignRecord campaign = orFail(readCampaignRecord(folder));
  std::string path = !output.empty() ? output.getValue()
                     : markdown      ? "-"
                                     : folder + "/report.html";
  if (json && path == "-")
    failUsage("--json needs standard output; give -o a file");
  orFail(writeFile(path,
                   markdown ? renderTable(campaign) : renderReport(campaign)));
  if (json) {
    for (llvm::json::Object &finding : campaign.findings) {
      finding["report"] = path;
      printJsonLine(std::move(finding));
    }
  } else if (path != "-") {
    llvm::outs() << path << '\n';
  }
  return Exit::Clean;
}
