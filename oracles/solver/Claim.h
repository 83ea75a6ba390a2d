// What is left to prove once both functions have been turned into terms.

#ifndef ASSAY_ORACLES_SOLVER_CLAIM_H
#define ASSAY_ORACLES_SOLVER_CLAIM_H

#include "mlir/IR/Operation.h"
#include "oracles/solver/Terms.h"

namespace assay::proof {

struct Claim {
  /// Pairs of terms that must be equal in every element.
  std::vector<std::pair<Term, Term>> goals;
  /// Boolean terms whose every element may be taken to be true.
  std::vector<Term> assumptions;
  /// The unknown tensors that both functions were given. Without them the terms
  /// stand for tensors of any shape, and cannot be spelled out.
  std::optional<llvm::SmallVector<Tensor, 4>> input;

  void requireEqual(llvm::ArrayRef<Term> before, llvm::ArrayRef<Term> after);
};

/// Finds, for something that the second function does, the same in the first.
/// A kind names what is done and on which shapes; the operands are its values.
class Precedents {
public:
  explicit Precedents(Terms &terms) : terms(terms) {}

  /// Numbers the events of the first function, from 0. A repeated one keeps its
  /// number.
  size_t record(int64_t kind, llvm::ArrayRef<Term> operands);
  /// The event with these operands. Failing that, the first of its kind that
  /// has no match yet, whose operands `claim` must then show to be equal.
  std::optional<size_t> match(int64_t kind, llvm::ArrayRef<Term> operands,
                              Claim &claim);

private:
  struct Event {
    llvm::SmallVector<Term, 4> operands;
    bool matched = false;
  };
  struct Queue {
    llvm::SmallVector<size_t, 2> events;
    size_t next = 0;
  };

  int64_t nameOf(int64_t kind, llvm::ArrayRef<Term> operands);

  Terms &terms;
  std::vector<Event> events;
  llvm::DenseMap<int64_t, size_t> byOperands;
  llvm::DenseMap<int64_t, Queue> byKind;
};

bool namesFunction(mlir::Attribute attr);
/// Whether an op's results depend on nothing but its operands and attributes.
bool isFunctionOfOperands(mlir::Operation *op);
/// All that an op's meaning depends on, apart from its operands, its regions
/// and the functions that it names.
llvm::SmallVector<int64_t, 16> signatureOf(mlir::Operation *op);

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_CLAIM_H
