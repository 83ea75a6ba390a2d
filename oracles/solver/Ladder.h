// Proves a claim by the cheapest means that will do.

#ifndef ASSAY_ORACLES_SOLVER_LADDER_H
#define ASSAY_ORACLES_SOLVER_LADDER_H

#include "oracles/solver/Claim.h"
#include "oracles/solver/Elements.h"
#include "oracles/solver/Solver.h"

namespace assay::proof {

class Ladder {
public:
  using Pair = std::pair<Term, Term>;
  /// The bits of the variables with which Z3 told two terms apart.
  using Model = llvm::DenseMap<Term, uint64_t>;

  Ladder(Terms &terms, Solver &solver, Allowance &allowance)
      : terms(terms), solver(solver), allowance(allowance), elements(terms) {}

  /// By the normal form alone, element by element if need be.
  bool provesAtOnce(const Claim &claim);
  /// With Z3: on the least subterms that differ, then on their elements, and
  /// last on the whole claim with its assumptions.
  bool proves(const Claim &claim, Equality equality);

  /// They may be spurious. Those of whole claims are in terms of the input.
  std::vector<Model> localModels;
  std::vector<std::pair<const Claim *, Model>> wholeModels;

private:
  /// Nothing if there are too many elements to spell out.
  std::optional<std::vector<Pair>>
  differingElements(const Claim &claim, llvm::ArrayRef<Pair> goals,
                    std::vector<Term> &assumed);
  llvm::SmallVector<Pair, 3> differingOperands(Pair pair) const;
  bool areEqual(Pair root, Equality equality);
  bool solveLocally(Pair pair, Equality equality);

  Terms &terms;
  Solver &solver;
  Allowance &allowance;
  Elements elements;
  /// For each equality: 0 for a pair that is equal, and for any other 1 more
  /// than for the operands that are to blame.
  llvm::DenseMap<Pair, unsigned> distances[3];
};

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_LADDER_H
