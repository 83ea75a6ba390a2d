#include "oracles/tensor/Shape.h"

#include "oracles/tensor/ElementLimit.h"
#include "oracles/tensor/EvalError.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace assay;

int64_t assay::elementCount(Dims shape) {
  int64_t count = 1;
  for (int64_t size : shape) {
    require(size >= 0, "a dimension is negative");
    require(!llvm::MulOverflow(count, size, count), "the shape overflows");
  }
  return count;
}

void assay::requireWithinLimit(Dims shape) {
  if (elementCount(shape) > elementLimit)
    stop(Stop::Limit, "a tensor of shape " + toString(shape) +
                          " is over the limit of " + llvm::Twine(elementLimit) +
                          " elements");
}

Shape assay::rowMajorStrides(Dims shape) {
  Shape strides(shape.size(), 1);
  for (size_t axis = shape.size(); axis-- > 1;)
    strides[axis - 1] = int64_t(uint64_t(strides[axis]) * shape[axis]);
  return strides;
}

std::optional<Shape> assay::broadcastShapes(Dims left, Dims right) {
  if (left.size() < right.size())
    std::swap(left, right);
  Shape shape(left);
  int64_t *size = shape.end() - right.size();
  for (int64_t other : right) {
    if (*size == 1)
      *size = other;
    else if (other != 1 && other != *size)
      return std::nullopt;
    ++size;
  }
  return shape;
}

Shape assay::broadcastStrides(Dims from, Dims to) {
  Shape strides = rowMajorStrides(from);
  for (size_t axis = 0; axis < from.size(); ++axis)
    if (from[axis] == 1)
      strides[axis] = 0;
  strides.insert(strides.begin(), to.size() - from.size(), 0);
  return strides;
}

std::string assay::toString(Dims shape) {
  return llvm::formatv("[{0:$[,]}]",
                       llvm::make_range(shape.begin(), shape.end()));
}
