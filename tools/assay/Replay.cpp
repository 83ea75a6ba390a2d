// assay replay: runs saved findings again.

#include "triage/Replay.h"
#include "lib/dialect/Dialects.h"
#include "tools/assay/Gate.h"
#include "tools/assay/VerdictOutput.h"
#include "triage/SavedFinding.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;

static Exit run();
static Command command("replay",
                       "Rerun saved findings: still failing, fixed or changed",
                       run);
static cl::opt<std::string> folder(cl::Positional, cl::desc("DIR"),
                                   cl::Required, cl::sub(command),
                                   cl::cat(flagCategory()));
static Gate gate(command);
static TargetFlags targetFlags(command);
static JsonFlag json(command);

static void print(const Finding &finding, const Replay &result, bool isKnown) {
  if (json) {
    llvm::json::Object line = toJSON(result.verdict);
    line["id"] = finding.id;
    line["status"] = nameOf(result.status);
    line["saved_kind"] = nameOf(*finding.verdict.kind);
    line["saved_cause"] = finding.verdict.cause;
    line["known"] = isKnown;
    return printJsonLine(std::move(line));
  }
  llvm::outs() << llvm::formatv("{0,-14}{1}{2}", nameOf(result.status),
                                finding.id, isKnown ? " (known)" : "");
  if (result.status == Replay::Status::Changed ||
      result.status == Replay::Status::Inconclusive)
    printVerdict(llvm::outs() << ": now ", result.verdict);
  else
    llvm::outs() << '\n';
  llvm::outs().flush();
}

static Exit run() {
  gate.open();
  std::vector<std::string> folders = orFail(listFindings(folder));
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::unique_ptr<Target> target = targetFlags.open();
  Examiner examiner(*target);
  std::array<size_t, 4> counts{};
  for (const std::string &path : folders) {
    llvm::Expected<Finding> finding = loadFinding(path, *context);
    if (!finding) {
      gate.complain(path, llvm::toString(finding.takeError()));
      continue;
    }
    Replay result = replay(examiner, *finding);
    print(*finding, result,
          gate.add({"replay", finding->id, result.id, result.verdict, path}));
    ++counts[size_t(result.status)];
  }
  auto [failing, fixed, changed, unknown] = counts;
  if (!json)
    llvm::outs() << llvm::formatv(
        "{0}: {1} still failing, {2} fixed, {3} changed, {4} inconclusive\n",
        target->version(), failing, fixed, changed, unknown);
  return gate.close();
}
