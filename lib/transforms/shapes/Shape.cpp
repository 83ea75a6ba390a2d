#include "lib/transforms/shapes/Shape.h"

#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;

namespace assay::shapes {

Dim addDims(Dim a, Dim b) {
  if (!isKnown(a) || !isKnown(b))
    return dynamic;
  return llvm::checkedAdd(a, b).value_or(dynamic);
}

Dim multiplyDims(Dim a, Dim b) {
  if (a == 0 || b == 0)
    return 0;
  if (!isKnown(a) || !isKnown(b))
    return dynamic;
  return llvm::checkedMul(a, b).value_or(dynamic);
}

Dim product(ArrayRef<Dim> dims) {
  Dim result = 1;
  for (Dim dim : dims)
    result = multiplyDims(result, dim);
  return result;
}

Shape Shape::ofRank(int64_t rank) {
  return rank >= 0 && rank <= maxRank ? Shape(Dims(rank, dynamic)) : Shape();
}

Shape Shape::of(ShapedType type) {
  return type.hasRank() ? Shape(type.getShape()) : Shape();
}

Dim Shape::operator[](int64_t axis) const {
  int64_t count = std::ssize(sizes);
  if (axis < -count || axis >= count)
    return dynamic;
  return sizes[axis < 0 ? axis + count : axis];
}

bool Shape::narrow(const Shape &other) {
  if (!other.ranked)
    return true;
  if (!ranked) {
    *this = other;
    return true;
  }
  if (rank() != other.rank())
    return false;
  for (auto [mine, theirs] : llvm::zip(sizes, other.sizes))
    if (isKnown(mine) && isKnown(theirs) && mine != theirs)
      return false;
  for (auto [mine, theirs] : llvm::zip(sizes, other.sizes))
    if (!isKnown(mine))
      mine = theirs;
  return true;
}

bool Shape::widen(const Shape &other) {
  if (!ranked)
    return false;
  if (rank() != other.rank()) {
    *this = Shape();
    return true;
  }
  bool changed = false;
  for (auto [mine, theirs] : llvm::zip(sizes, other.sizes)) {
    if (isKnown(mine) && mine != theirs) {
      mine = dynamic;
      changed = true;
    }
  }
  return changed;
}

TensorType Shape::toType(Type elementType) const {
  if (!ranked)
    return UnrankedTensorType::get(elementType);
  return RankedTensorType::get(sizes, elementType);
}

Shape concatenate(const Shape &a, const Shape &b) {
  if (!a.hasRank() || !b.hasRank())
    return {};
  Dims dims(a.dims());
  llvm::append_range(dims, b.dims());
  return Shape(dims);
}

std::optional<Shape> broadcast(const Shape &a, const Shape &b) {
  if (!a.hasRank() || !b.hasRank())
    return Shape();
  if (a.rank() < b.rank())
    return broadcast(b, a);
  Dims dims(a.dims());
  for (auto [dim, other] :
       llvm::zip(llvm::reverse(dims), llvm::reverse(b.dims()))) {
    // Beside a known size other than 1, an unknown one is that size or 1.
    if (dim == 1 || (!isKnown(dim) && other != 1))
      dim = other;
    else if (isKnown(other) && other != 1 && other != dim)
      return std::nullopt;
  }
  return Shape(dims);
}

} // namespace assay::shapes
