// Data movement for domains that keep one fixed-size entry for each element.

#ifndef ASSAY_ORACLES_DOMAIN_DENSEDOMAIN_H
#define ASSAY_ORACLES_DOMAIN_DENSEDOMAIN_H

#include "oracles/domain/Domain.h"

namespace assay {

class DenseDomain : public Domain {
public:
  Tensor strided(const Tensor &x, Dims shape, int64_t offset,
                 Dims strides) override;
  Tensor gather(const Tensor &x, Dims shape,
                llvm::ArrayRef<int64_t> starts) override;
  Tensor scatter(const Tensor &x, const Tensor &updates,
                 llvm::ArrayRef<int64_t> starts) override;
  /// All parts have the same kind of storage.
  Tensor concat(llvm::ArrayRef<Tensor> parts, int64_t axis) override;
  /// `condition` is concrete; `x` and `y` have the same kind of storage.
  Tensor select(const Tensor &condition, const Tensor &x,
                const Tensor &y) override;
};

} // namespace assay

#endif // ASSAY_ORACLES_DOMAIN_DENSEDOMAIN_H
