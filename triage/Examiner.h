// Puts programs through a target, and has the judge look at what comes out.

#ifndef ASSAY_TRIAGE_EXAMINER_H
#define ASSAY_TRIAGE_EXAMINER_H

#include "oracles/judge/Judge.h"
#include "targets/Target.h"

namespace assay {

struct Examination {
  Compiled output;
  Verdict verdict;
};

class Examiner {
public:
  explicit Examiner(Target &target) : target(target), judge(target.kernels()) {}

  /// One batch. With `invariants` each output is also compiled again, which
  /// doubles the cost. A crash or the like is not yet confirmed.
  std::vector<Examination> examine(llvm::MutableArrayRef<Program> programs,
                                   llvm::StringRef pipeline, bool invariants);
  Examination examine(Program &program, llvm::StringRef pipeline,
                      bool invariants);

  /// Repeats a failed compilation in a fresh process, and gives the verdict
  /// that stands then. Any other verdict is returned as it is.
  Verdict confirm(Program &program, llvm::StringRef pipeline, Verdict verdict);

  Target &target;
  const Judge judge;

private:
  void checkInvariants(llvm::MutableArrayRef<Program> programs,
                       llvm::StringRef pipeline,
                       llvm::MutableArrayRef<Examination> results);
};

} // namespace assay

#endif // ASSAY_TRIAGE_EXAMINER_H
