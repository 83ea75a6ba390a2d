// A question for Z3, cut out of the terms and numbered on its own, so that the
// same question is the same wherever it comes from.

#ifndef ASSAY_ORACLES_SOLVER_QUERY_H
#define ASSAY_ORACLES_SOLVER_QUERY_H

#include "oracles/solver/Terms.h"

namespace assay::proof {

/// What it takes for two floats to count as equal, from the strictest down.
enum class Equality { Exact, UpToZeroSign, OverReals };

/// Are the two sides of every goal equal whenever the assumptions are true?
struct Query {
  /// A node whose operands are earlier steps. A variable is `Unknown`.
  struct Step : TermNode {
    llvm::SmallVector<unsigned, 3> inputs;
  };

  /// Terms that both sides of a goal share become variables, except for the
  /// `context` highest. Nothing if that takes more than `maxSteps` steps.
  static std::optional<Query> cut(const Terms &terms,
                                  llvm::ArrayRef<std::pair<Term, Term>> goals,
                                  llvm::ArrayRef<Term> assumptions,
                                  size_t context, size_t maxSteps);

  /// Equal for queries that differ only in the terms that they came from.
  std::string key() const;
  bool hasFloats() const;

  std::vector<Step> steps;
  std::vector<std::pair<unsigned, unsigned>> goals;
  std::vector<unsigned> assumptions;
  /// The term behind each variable, in the order of their steps.
  std::vector<Term> variables;
  /// Whether more context would make this another query.
  bool hidesContext = false;
};

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_QUERY_H
