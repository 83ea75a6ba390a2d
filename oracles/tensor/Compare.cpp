#include "oracles/tensor/Compare.h"

#include <cmath>

using namespace assay;

Gap assay::gapBetween(const Tensor &left, const Tensor &right) {
  if (left.dtype() != right.dtype() || left.shape() != right.shape())
    return Gap::Shape;
  if (left.concrete().bytes() == right.concrete().bytes())
    return Gap::None;
  Gap gap = Gap::None;
  for (int64_t i = 0; i < left.size(); ++i) {
    for (int part = 0; part < partCount(left.dtype()); ++part) {
      long double a = left.number(i, part), b = right.number(i, part);
      if (std::isnan(a) && std::isnan(b))
        continue;
      if (a != b)
        return Gap::Elements;
      if (std::signbit(a) != std::signbit(b))
        gap = Gap::ZeroSign;
    }
  }
  return gap;
}

Gap assay::gapBetween(llvm::ArrayRef<Tensor> left,
                      llvm::ArrayRef<Tensor> right) {
  if (left.size() != right.size())
    return Gap::Shape;
  Gap gap = Gap::None;
  for (auto [a, b] : llvm::zip_equal(left, right))
    gap = std::max(gap, gapBetween(a, b));
  return gap;
}
