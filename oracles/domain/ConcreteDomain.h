// The domain of plain numbers: the reference evaluator's arithmetic.

#ifndef ASSAY_ORACLES_DOMAIN_CONCRETEDOMAIN_H
#define ASSAY_ORACLES_DOMAIN_CONCRETEDOMAIN_H

#include "oracles/domain/DenseDomain.h"
#include "oracles/tensor/Compare.h"

namespace assay {

/// While alive, float arithmetic on this thread reads and writes denormals as
/// zero, as it does inside TensorFlow's kernels.
class FlushDenormals {
public:
  FlushDenormals();
  ~FlushDenormals();
  FlushDenormals(const FlushDenormals &) = delete;

private:
  unsigned saved;
};

class ConcreteDomain final : public DenseDomain {
public:
  Tensor unary(UnaryFn fn, const Tensor &x) override;
  Tensor binary(BinaryFn fn, const Tensor &x, const Tensor &y) override;
  Tensor convert(const Tensor &x, DType to) override;
  Tensor bitcast(const Tensor &x, DType to, Dims shape) override;
  Tensor reduce(BinaryFn fn, const Tensor &x) override;
  Tensor scan(BinaryFn fn, const Tensor &x) override;
  Tensor matmul(const Tensor &x, const Tensor &y) override;

  void check(const Tensor &condition, Stop kind,
             const llvm::Twine &otherwise) override;
  Tensor approximately(const Tensor &x, Tolerance tolerance) override;
  Tensor either(const Tensor &x, const Tensor &other) override;
  Tensor unspecifiedWhere(const Tensor &condition, const Tensor &x) override;

  /// How far the kernels may be from the results so far. Denormal operands
  /// aside, which some kernels flush and some keep.
  Gap slack = Gap::None;
  /// Whether the kernels were free to give anything for some element.
  bool metUnspecified = false;

private:
  void allow(Gap gap, bool condition) {
    slack = condition ? std::max(slack, gap) : slack;
  }
};

/// A complex `matmul` as two real ones of twice the length.
Tensor matmulByParts(Domain &domain, const Tensor &x, const Tensor &y);

} // namespace assay

#endif // ASSAY_ORACLES_DOMAIN_CONCRETEDOMAIN_H
