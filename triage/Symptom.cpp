#include "triage/Symptom.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace mlir;

std::string assay::wordsOf(StringRef diagnostic) {
  SmallVector<StringRef> words;
  llvm::SplitString(diagnostic.split('\n').first, words, " ,:;'\"()[]");
  llvm::erase_if(words, [](StringRef word) {
    return !word.starts_with("tf.") && !llvm::all_of(word, llvm::isAlpha);
  });
  return llvm::join(words, " ");
}

Examination Symptom::examine(Program &program, StringRef pipeline) {
  return examiner.examine(program, pipeline,
                          finding.verdict.kind == Kind::Unstable);
}

bool Symptom::matches(const Verdict &verdict) const {
  if (verdict.kind != finding.verdict.kind || interrupted())
    return false;
  bool hasDiagnostic =
      verdict.kind == Kind::PassFailure || verdict.kind == Kind::InvalidIR;
  return !hasDiagnostic || isolated ||
         wordsOf(verdict.reason) == wordsOf(finding.verdict.reason);
}

/// Later ops turn a wrong shape into wrong values or errors, and can hide a
/// wrong value among roundings.
bool Symptom::isNearerTheRoot(const Verdict &verdict) const {
  bool isOfType =
      verdict.kind == Kind::Shape || verdict.kind == Kind::InvalidIR;
  // A malformed constant gives garbage to the op behind it, and kills the
  // printer if there is none.
  if (isolated && verdict.kind == Kind::Crash &&
      finding.verdict.kind > Kind::Hang)
    return finding.verdict.status == Verdict::Status::Finding;
  switch (*finding.verdict.kind) {
  case Kind::Rounding:
  case Kind::SignedZero:
    return keepsValues && verdict.kind == Kind::Value;
  case Kind::NewError:
    return isolated && (isOfType || verdict.kind == Kind::Value);
  case Kind::Value:
    return isolated && isOfType;
  case Kind::InvalidIR:
  case Kind::PassFailure:
    return isolated &&
           (verdict.kind == Kind::Shape || verdict.kind == Kind::Value);
  case Kind::Shape:
    return isolated && verdict.kind == Kind::Value;
  default:
    return false;
  }
}

std::optional<size_t> Symptom::choose(MutableArrayRef<Program> candidates) {
  std::vector<Examination> results = examiner.examine(
      candidates, finding.pipeline, finding.verdict.kind == Kind::Unstable);
  // The signal that interrupts may also have ended the target's process.
  if (interrupted())
    return std::nullopt;
  for (bool nearer : {true, false})
    for (auto [index, result] : llvm::enumerate(results)) {
      if (!(nearer ? isNearerTheRoot(result.verdict) : matches(result.verdict)))
        continue;
      if (!control.empty() &&
          examine(candidates[index], control).verdict.kind ==
              result.verdict.kind)
        continue;
      finding.verdict = std::move(result.verdict);
      return index;
    }
  return std::nullopt;
}

size_t Symptom::batchSize() const {
  // A candidate that fails to compile costs calls of its own.
  bool mostFail = !keepsValues || finding.verdict.kind <= Kind::Hang;
  return finding.verdict.isCompileFailure() && mostFail ? 1 : 32;
}

bool Symptom::reduce(ArrayRef<Reduction> reductions) {
  return assay::reduce(finding.program, reductions, *this,
                       examiner.target.kernels());
}

bool Symptom::cut(ArrayRef<Reduction> reductions) {
  llvm::SaveAndRestore sameRun(keepsValues, true);
  return reduce(reductions);
}

void Symptom::minimize() {
  for (bool again = true; again;) {
    reduce(structuralReductions());
    llvm::SaveAndRestore relaxed(isolated, true);
    again = cut(cuttingReductions());
  }
}

bool Symptom::advanceTo(Compiled output, StringRef pipeline) {
  if (!output.module || !verifies(*output.module))
    return false;
  Program next{std::move(output.module)};
  next.entry = finding.program.entryIn(*next.module);
  if (!next.entry ||
      inputTypes(next.entry).size() != inputTypes(finding.program.entry).size())
    return false;
  for (const Trial &trial : finding.program.trials)
    next.trials.push_back({trial.input});
  Verdict verdict = examine(next, pipeline).verdict;
  if (!matches(verdict))
    return false;
  finding.program = std::move(next);
  finding.pipeline = pipeline.str();
  finding.verdict = std::move(verdict);
  return true;
}
