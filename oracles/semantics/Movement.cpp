#include "oracles/semantics/Movement.h"

#include "llvm/Support/MathExtras.h"

using namespace assay;

void assay::requireIndexType(const Tensor &x, TypeSet types) {
  if (!types.contains(x.dtype()))
    stop(Stop::NoKernel, "no kernel takes indices of " + nameOf(x.dtype()));
}

Shape assay::indexValues(const Tensor &x, TypeSet types) {
  requireIndexType(x, types);
  return x.ints();
}

int64_t assay::indexScalar(const Tensor &x, llvm::StringRef what,
                           TypeSet types) {
  require(x.rank() == 0, what + " must be a scalar");
  return indexValues(x, types)[0];
}

Shape assay::indexVector(const Tensor &x, llvm::StringRef what, TypeSet types) {
  require(x.rank() == 1, what + " must be a vector");
  return indexValues(x, types);
}

Shape assay::indexPairs(const Tensor &x, int64_t axes, llvm::StringRef what) {
  require(x.shape() == Dims{axes, 2}, what + " must have a pair for each axis");
  Shape pairs = indexValues(x);
  for (int64_t amount : pairs)
    require(amount >= 0, what + " must not be negative");
  return pairs;
}

int64_t assay::checkedAxis(int64_t axis, int64_t rank) {
  require(-rank <= axis && axis < rank, "the axis is out of range");
  return axis < 0 ? axis + rank : axis;
}

int64_t assay::checkedNarrowAxis(int64_t axis, int64_t rank) {
  if (!llvm::isInt<32>(axis))
    stop(Stop::Undefined, "the kernel cuts the axis down to 32 bits");
  return checkedAxis(axis, rank);
}

void assay::requireOneType(llvm::ArrayRef<Tensor> operands) {
  for (const Tensor &operand : operands)
    require(operand.dtype() == operands[0].dtype(),
            "the operands differ in element type");
}

int64_t assay::addSizes(int64_t a, int64_t b) {
  if (llvm::AddOverflow(a, b, a))
    stop(Stop::Undefined, "a size overflows");
  return a;
}

int64_t assay::multiplySizes(int64_t a, int64_t b) {
  if (llvm::MulOverflow(a, b, a))
    stop(Stop::Undefined, "a size overflows");
  return a;
}

Shape assay::joinShapes(std::initializer_list<Dims> parts) {
  Shape shape;
  for (Dims part : parts)
    llvm::append_range(shape, part);
  return shape;
}

Shape assay::withSize(Dims shape, int64_t axis, int64_t size) {
  Shape changed(shape);
  changed[axis] = size;
  return changed;
}

Expr assay::strided(const Expr &x, Dims shape, int64_t offset, Dims strides) {
  return x.wrap(x.domain().strided(x, shape, offset, strides));
}

Expr assay::emptyLike(const Expr &x, Dims shape) {
  return x.wrap(Tensor::allocate(x.dtype(), shape));
}

Expr assay::slice(const Expr &x, Dims begin, Dims sizes) {
  if (sizes == x.shape())
    return x;
  if (elementCount(sizes) == 0)
    return emptyLike(x, sizes);
  Shape strides = rowMajorStrides(x.shape());
  int64_t offset = 0;
  for (auto [position, stride] : llvm::zip_equal(begin, strides))
    offset += position * stride;
  return strided(x, sizes, offset, strides);
}

Expr assay::sliceAxis(const Expr &x, int64_t axis, int64_t begin, int64_t count,
                      int64_t step) {
  Shape shape = withSize(x.shape(), axis, count);
  if (elementCount(shape) == 0)
    return emptyLike(x, shape);
  if (count == x.dim(axis) && step == 1)
    return x;
  Shape strides = rowMajorStrides(x.shape());
  return strided(x, shape, begin * strides[axis],
                 withSize(strides, axis, strides[axis] * step));
}

Expr assay::permute(const Expr &x, Dims permutation) {
  Shape own = rowMajorStrides(x.shape()), shape, strides;
  for (int64_t axis : permutation) {
    shape.push_back(x.dim(axis));
    strides.push_back(own[axis]);
  }
  // Axes of size 1 can move without any element moving.
  auto wide = llvm::filter_to_vector(
      permutation, [&](int64_t axis) { return x.dim(axis) != 1; });
  return llvm::is_sorted(wide) ? reshape(x, shape)
                               : strided(x, shape, 0, strides);
}

Expr assay::concat(Domain &domain, llvm::ArrayRef<Tensor> parts, int64_t axis) {
  return {domain, parts.size() == 1 ? parts[0] : domain.concat(parts, axis)};
}

Expr assay::pad(const Expr &x, Dims paddings, const Expr &value) {
  Shape shape(x.shape());
  for (int64_t axis = 0; axis < x.rank(); ++axis)
    shape[axis] = addSizes(
        shape[axis], addSizes(paddings[2 * axis], paddings[2 * axis + 1]));
  if (x.size() == 0)
    return broadcast(value, shape);
  requireWithinLimit(shape);
  Expr padded = x;
  for (int64_t axis = x.rank(); axis-- > 0;) {
    auto margin = [&](int64_t size) {
      return broadcast(value, withSize(padded.shape(), axis, size));
    };
    if (shape[axis] != x.dim(axis))
      padded = concat(
          x.domain(),
          {margin(paddings[2 * axis]), padded, margin(paddings[2 * axis + 1])},
          axis);
  }
  return padded;
}

Expr assay::gather(const Expr &x, Dims shape, llvm::ArrayRef<int64_t> starts) {
  return elementCount(shape) == 0 ? emptyLike(x, shape)
                                  : x.wrap(x.domain().gather(x, shape, starts));
}

Expr assay::scatter(const Expr &x, const Expr &updates,
                    llvm::ArrayRef<int64_t> starts) {
  return updates.size() == 0 ? x
                             : x.wrap(x.domain().scatter(x, updates, starts));
}
