// assay compare: what is new and what is fixed between two versions.

#include "lib/dialect/Dialects.h"
#include "tools/assay/Gate.h"
#include "triage/Comparison.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;
using Status = ComparedFinding::Status;

static Exit run();
static Command command("compare",
                       "List what is new and fixed between two campaigns", run);
static cl::opt<std::string> oldFolder(cl::Positional, cl::desc("OLD_DIR"),
                                      cl::Required, cl::sub(command),
                                      cl::cat(flagCategory()));
static cl::opt<std::string> newFolder(cl::Positional, cl::desc("NEW_DIR"),
                                      cl::Required, cl::sub(command),
                                      cl::cat(flagCategory()));
static TargetFlags oldFlags(command, "old-"), newFlags(command, "new-");
static Gate gate(command);
static JsonFlag json(command);

static std::string briefly(const Verdict &verdict) {
  if (verdict.isFault())
    return (nameOf(*verdict.kind) + " by " + verdict.cause).str();
  return nameOf(verdict.status).str() + (verdict.reason.empty() ? "" : ": ") +
         verdict.reason;
}

static void print(const ComparedFinding &finding, bool isKnown) {
  if (json)
    return printJsonLine(llvm::json::Object{{"id", finding.id},
                                            {"status", nameOf(finding.status)},
                                            {"folder", finding.folder},
                                            {"known", isKnown},
                                            {"old", toJSON(finding.older)},
                                            {"new", toJSON(finding.newer)}});
  llvm::outs() << llvm::formatv("{0,-13}{1}{2}\n", nameOf(finding.status),
                                finding.id, isKnown ? " (known)" : "");
  if (finding.status != Status::Both)
    llvm::outs() << "  old: " << briefly(finding.older)
                 << "\n  new: " << briefly(finding.newer) << '\n';
}

static Gate::Item itemFor(const ComparedFinding &finding) {
  Gate::Item item{nameOf(finding.status).str(), finding.id, finding.newerId,
                  finding.newer, finding.folder};
  if (finding.newerIsOld)
    item.excuse = "in both versions";
  else if (finding.older.status == Verdict::Status::Inconclusive)
    item.verdict = finding.older;
  return item;
}

static Exit run() {
  gate.open();
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::unique_ptr<Target> oldTarget = oldFlags.open(),
                          newTarget = newFlags.open();
  Examiner oldExaminer(*oldTarget), newExaminer(*newTarget);
  std::array<size_t, 5> counts{};
  for (const ComparedFinding &finding : orFail(compareVersions(
           {oldFolder, oldExaminer}, {newFolder, newExaminer}, *context))) {
    print(finding, gate.add(itemFor(finding)));
    ++counts[size_t(finding.status)];
  }
  auto [added, changed, fixed, both, unknown] = counts;
  if (!json)
    llvm::outs() << llvm::formatv(
        "From {0} to {1}: {2} new, {3} changed, {4} fixed, {5} in both, {6} "
        "inconclusive\n",
        oldTarget->version(), newTarget->version(), added, changed, fixed, both,
        unknown);
  return gate.close();
}
