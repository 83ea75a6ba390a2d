#include "triage/Grouping.h"

#include "triage/GuiltyOp.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

namespace {

/// A wrong type is caught by the verifier or at run time, as the declared types
/// around it allow.
StringRef classOf(Kind kind) {
  return kind == Kind::InvalidIR || kind == Kind::Shape ? "type" : nameOf(kind);
}

/// The name of the folder that many ops share, if the fault is in one.
StringRef sharedFolder(const Finding &finding) {
  SmallVector<Operation *> ops = computingOps(finding.program.module.get());
  if (finding.verdict.kind == Kind::InvalidIR && ops.size() == 2 &&
      ops[0]->getName() == ops[1]->getName() && ops[1]->getNumOperands() == 1)
    return "fold-twice-applied";
  if (finding.verdict.status == Verdict::Status::Note && ops.size() == 1 &&
      llvm::all_of(ops[0]->getOperands(), [](Value operand) {
        return isConstant(operand.getDefiningOp());
      }))
    return "fold-constants";
  return "";
}

} // namespace

std::string assay::idOf(const Finding &finding, const Culprit &culprit) {
  StringRef shared =
      culprit.sort == Culprit::Sort::Folder ? sharedFolder(finding) : "";
  std::string id = ((shared.empty() ? culprit.cause : shared) + "-" +
                    classOf(*finding.verdict.kind))
                       .str();
  llvm::replace_copy_if(
      id, id.begin(), [](char c) { return !llvm::isAlnum(c) && c != '.'; },
      '-');
  return id;
}
