// Gives a rule its verdict on each element type.

#ifndef ASSAY_RULES_RULEPROVER_H
#define ASSAY_RULES_RULEPROVER_H

#include "oracles/judge/Verdict.h"
#include "oracles/solver/Prover.h"
#include "rules/Compilers.h"

namespace assay::rules {

struct TypeVerdict {
  /// Empty where the rule could be tried on no type.
  std::optional<DType> type;
  Verdict verdict;
  /// The compiler that ran the rule's C++. Empty if the file alone was enough.
  std::string compiler;
  size_t instances = 0;
  /// The instance that shows a fault, and what the rule made of it.
  std::string program, rewritten;
};

struct RuleReport {
  std::vector<TypeVerdict> verdicts;
  /// Types on which the source pattern is valid, but cannot run on a CPU.
  TypeSet withoutKernel;
  /// Why there are no verdicts: the constraints contradict each other.
  std::string neverApplies;
};

class RuleProver {
public:
  RuleProver(mlir::MLIRContext &context, Compilers &compilers, uint64_t seed)
      : context(context), compilers(compilers), seed(seed) {}

  RuleReport prove(const Rule &rule);

private:
  mlir::MLIRContext &context;
  Compilers &compilers;
  uint64_t seed;
  Prover prover;
};

} // namespace assay::rules

#endif // ASSAY_RULES_RULEPROVER_H
