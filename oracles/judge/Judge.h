// Compares a program with what a compiler made of it.

#ifndef ASSAY_ORACLES_JUDGE_JUDGE_H
#define ASSAY_ORACLES_JUDGE_JUDGE_H

#include "oracles/judge/Compiled.h"
#include "oracles/judge/Program.h"
#include "oracles/judge/Verdict.h"

namespace assay {

class Judge {
public:
  /// With `kernels`, a difference counts only if they show it too, and they run
  /// the ops that have no semantics.
  explicit Judge(Engine *kernels = nullptr) : kernels(kernels) {}

  /// The most severe thing that any trial shows. Fills in the trials' expected
  /// outcomes. A crash or the like is not yet confirmed: that takes the target.
  Verdict judge(Program &program, const Compiled &output) const;
  Verdict compare(Program &program, mlir::ModuleOp after) const;

  /// The outcome of a trial on the reference evaluator.
  const Outcome &expectedOutcome(const Program &program, Trial &trial) const;

private:
  Verdict judgeFailure(Program &program, const Compiled &output) const;

  Engine *kernels;
};

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_JUDGE_H
