// The domain that tells rounding from wrong values.
//
// Each element is a set that holds both its value over the reals and whatever
// the kernels may make of it. Programs that are equal over the reals therefore
// have overlapping results, however later ops magnify their rounding, and
// results that do not overlap show that the programs really differ.

#ifndef ASSAY_ORACLES_DOMAIN_ENCLOSUREDOMAIN_H
#define ASSAY_ORACLES_DOMAIN_ENCLOSUREDOMAIN_H

#include "oracles/domain/ConcreteDomain.h"
#include "oracles/domain/ValueSet.h"

namespace assay {

/// Integer and boolean tensors stay concrete for as long as they are certain.
class EnclosureDomain final : public DenseDomain {
public:
  Tensor unary(UnaryFn fn, const Tensor &x) override;
  Tensor binary(BinaryFn fn, const Tensor &x, const Tensor &y) override;
  Tensor select(const Tensor &condition, const Tensor &x,
                const Tensor &y) override;
  Tensor convert(const Tensor &x, DType to) override;
  Tensor bitcast(const Tensor &x, DType to, Dims shape) override;
  Tensor concat(llvm::ArrayRef<Tensor> parts, int64_t axis) override;
  Tensor reduce(BinaryFn fn, const Tensor &x) override;
  Tensor matmul(const Tensor &x, const Tensor &y) override;

  /// Stops only if an element is certainly false.
  void check(const Tensor &condition, Stop kind,
             const llvm::Twine &otherwise) override;
  Tensor approximately(const Tensor &x, Tolerance tolerance) override;
  Tensor either(const Tensor &x, const Tensor &other) override;
  Tensor unspecifiedWhere(const Tensor &condition, const Tensor &x) override;

private:
  Tensor complexMatmul(const Tensor &x, const Tensor &y);
  Tensor integerBinary(BinaryFn fn, const Tensor &x, const Tensor &y);

  ConcreteDomain numbers;
};

/// `x` with a `ValueSet` for each part of each element.
Tensor enclose(const Tensor &x);
/// A tensor whose sets the caller is about to write.
Tensor allocateSets(DType type, Dims shape);
llvm::MutableArrayRef<ValueSet> setsOf(const Tensor &enclosed);
/// `enclosed` as a concrete tensor if it is of a whole type and certain.
Tensor settle(const Tensor &enclosed);

/// Whether `x` is concrete, and holds a number that kernels may flush to zero.
bool hasDenormal(const Tensor &x);

/// Whether each element of `left` may equal that of `right`.
bool mayBeEqual(const Tensor &left, const Tensor &right);

} // namespace assay

#endif // ASSAY_ORACLES_DOMAIN_ENCLOSUREDOMAIN_H
