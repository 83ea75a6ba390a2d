// Spells a term out as one scalar term for each element.

#ifndef ASSAY_ORACLES_SOLVER_ELEMENTS_H
#define ASSAY_ORACLES_SOLVER_ELEMENTS_H

#include "oracles/domain/ConcreteDomain.h"
#include "oracles/solver/Terms.h"

namespace assay::proof {

/// Data movement disappears on the way. Stops as `Limit` on large tensors.
class Elements {
public:
  using Pair = std::pair<Term, Term>;

  explicit Elements(Terms &terms) : terms(terms) {}

  /// The elements of `term` when it is broadcast to `shape`.
  std::vector<Term> of(Term term, Dims shape);
  /// The same in the least shape that the term has.
  std::vector<Term> of(Term term);
  /// The elements of two terms, side by side.
  std::vector<Pair> zip(Term left, Term right);

private:
  /// Terms, kept as a tensor of integers so that the evaluator can move them.
  Tensor table(Term root);
  Tensor tabulate(Dims shape, llvm::function_ref<Term(int64_t)> termAt);
  Tensor spellElementwise(const TermNode &node);
  Tensor spellLaidOut(Term term);
  Term combine(BinaryFn fn, llvm::SmallVector<Term> operands);
  void spend(int64_t count);

  Terms &terms;
  ConcreteDomain mover;
  llvm::DenseMap<Term, Tensor> tables;
  int64_t spent = 0;
};

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_ELEMENTS_H
