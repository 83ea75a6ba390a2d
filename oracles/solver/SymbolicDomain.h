// The domain of terms, in which an op's one definition serves the prover.

#ifndef ASSAY_ORACLES_SOLVER_SYMBOLICDOMAIN_H
#define ASSAY_ORACLES_SOLVER_SYMBOLICDOMAIN_H

#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/OpCall.h"
#include "oracles/solver/Terms.h"

namespace assay::proof {

/// A primitive costs the same at any size. What the kernels compute exactly
/// from constants stays concrete, so that it can serve as a shape or an index.
/// What they leave open depends on the op, its shapes and the position.
class SymbolicDomain final : public Domain {
public:
  /// Past this many elements, one repeated number is kept as a term.
  static constexpr int64_t kMaxSpelledOut = 4096;

  explicit SymbolicDomain(Terms &terms) : terms(terms) {}

  /// Runs an op by its reference semantics. `trueShapes` names the shapes of
  /// its operands, if the tensors only stand in for them.
  Tensors run(const OpCall &call, Dims trueShapes = {});

  Tensor unknown(DType type, Dims shape);
  Tensor tensorOf(DType type, Dims shape, Parts parts);
  Parts partsOf(const Tensor &x);

  Tensor unary(UnaryFn fn, const Tensor &x) override;
  Tensor binary(BinaryFn fn, const Tensor &x, const Tensor &y) override;
  Tensor select(const Tensor &condition, const Tensor &x,
                const Tensor &y) override;
  Tensor convert(const Tensor &x, DType to) override;
  Tensor bitcast(const Tensor &x, DType to, Dims shape) override;
  Tensor strided(const Tensor &x, Dims shape, int64_t offset,
                 Dims strides) override;
  Tensor gather(const Tensor &x, Dims shape,
                llvm::ArrayRef<int64_t> starts) override;
  Tensor concat(llvm::ArrayRef<Tensor> parts, int64_t axis) override;
  Tensor reduce(BinaryFn fn, const Tensor &x) override;
  Tensor matmul(const Tensor &x, const Tensor &y) override;

  /// Adds a condition that is not yet decided to `checks`.
  void check(const Tensor &condition, Stop kind,
             const llvm::Twine &otherwise) override;
  Tensor approximately(const Tensor &x, Tolerance tolerance) override;
  Tensor either(const Tensor &x, const Tensor &other) override;
  Tensor unspecifiedWhere(const Tensor &condition, const Tensor &x) override;

  Terms &terms;
  /// What must be true for the last op to have run.
  Tensors checks;

private:
  Term termOf(const Tensor &x) { return partsOf(x)[0]; }
  /// The terms of `operands`, then the running op's site for a result.
  Parts withSite(llvm::ArrayRef<Tensor> operands, Dims shape, int64_t which);
  /// An unknown function of `operands`, one for each `name`.
  Tensor apply(int64_t name, DType type, Dims shape,
               llvm::ArrayRef<Term> operands);
  /// `ideal`, as a kernel that is given `operands` approximates it.
  Tensor approximation(const Tensor &ideal, llvm::ArrayRef<Term> operands);
  /// All that the running op's kernel may go by where its definition leaves a
  /// result of this shape open.
  Parts causes(Dims shape, int64_t which);
  /// A primitive that is not elementwise, applied to each part on its own.
  Tensor byParts(TermNode::Kind kind, llvm::ArrayRef<Tensor> operands,
                 Dims shape, Dims arguments);
  /// `x` as unsigned integers, with a complex number's two on a new last axis.
  Tensor wordsOf(const Tensor &x);
  Tensor reinterpret(const Tensor &x, DType to);
  Tensor stackLast(llvm::ArrayRef<Tensor> columns);
  Tensor column(const Tensor &x, int64_t count, int64_t index);

  ConcreteDomain numbers;
  const OpCall *running = nullptr;
  Dims runningShapes;
};

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_SYMBOLICDOMAIN_H
