// The goal of keeping the way in which a program fails on a target.

#ifndef ASSAY_TRIAGE_SYMPTOM_H
#define ASSAY_TRIAGE_SYMPTOM_H

#include "triage/Finding.h"
#include "triage/reduce/Reducer.h"

namespace assay {

/// The words of a diagnostic, without its types, numbers and symbols.
std::string wordsOf(llvm::StringRef diagnostic);

/// Holds a finding's verdict in step with its program.
class Symptom final : public Goal {
public:
  Symptom(Examiner &examiner, Finding &finding, const TriageOptions &options)
      : examiner(examiner), finding(finding), options(options) {}

  /// Applies reductions to the finding's program.
  bool reduce(llvm::ArrayRef<Reduction> reductions);
  /// The same for reductions that keep the values of the program's run.
  bool cut(llvm::ArrayRef<Reduction> reductions);
  /// Takes away all the ops that the symptom does not need.
  void minimize();

  Examination examine(Program &program, llvm::StringRef pipeline);
  /// Whether `verdict` shows the same symptom.
  bool matches(const Verdict &verdict) const;
  bool showsUnder(llvm::StringRef pipeline) {
    return matches(examine(finding.program, pipeline).verdict);
  }
  /// Makes a compiler's output the program, and `pipeline` the pipeline, if the
  /// symptom shows on them.
  bool advanceTo(Compiled output, llvm::StringRef pipeline);

  std::optional<size_t>
  choose(llvm::MutableArrayRef<Program> candidates) override;
  size_t batchSize() const override;
  bool interrupted() const override {
    return options.interrupted && options.interrupted();
  }

  Examiner &examiner;
  Finding &finding;
  const TriageOptions &options;
  /// If set, a pipeline under which a candidate must not show the symptom.
  std::string control;

private:
  bool isNearerTheRoot(const Verdict &verdict) const;

  /// Whether candidates compute only values that the program computes too.
  bool keepsValues = false;
  /// Whether the program is so small that it has but one fault.
  bool isolated = false;
};

} // namespace assay

#endif // ASSAY_TRIAGE_SYMPTOM_H
