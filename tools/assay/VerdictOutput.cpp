#include "tools/assay/VerdictOutput.h"

#include "oracles/tensor/TensorIR.h"

using namespace assay;

void assay::printVerdict(llvm::raw_ostream &out, const Verdict &verdict) {
  out << nameOf(verdict.status);
  if (verdict.kind)
    out << ": " << nameOf(*verdict.kind);
  if (!verdict.cause.empty())
    out << ", caused by " << verdict.cause;
  if (verdict.confirmed)
    out << " (confirmed)";
  if (!verdict.scope.empty())
    out << " for " << verdict.scope;
  out << '\n';
  if (!verdict.reason.empty())
    out << "  reason: " << verdict.reason << '\n';
  for (const Tensor &value : verdict.input.value_or(Input()))
    out << "  input:  " << toString(value, 16) << '\n';
  if (!verdict.after.empty())
    out << "  before: " << verdict.before << '\n';
  if (!verdict.after.empty() && verdict.after != verdict.reason)
    out << "  after:  " << verdict.after << '\n';
}

Exit assay::exitFor(Verdict::Status status, bool strict) {
  if (status == Verdict::Status::Finding ||
      (strict && status == Verdict::Status::Note))
    return Exit::Finding;
  return status == Verdict::Status::Inconclusive ? Exit::Inconclusive
                                                 : Exit::Clean;
}

Exit assay::worseOf(Exit left, Exit right) {
  for (Exit exit : {Exit::BadInput, Exit::Finding, Exit::Inconclusive})
    if (left == exit || right == exit)
      return exit;
  return Exit::Clean;
}
