// Ops that read shapes, compute with them, or change nothing but a shape.

#include "oracles/semantics/Movement.h"
#include "oracles/semantics/OpRegistry.h"

using namespace assay;

namespace {

/// TensorFlow's tensors have fewer axes than this.
constexpr size_t kRankLimit = 254;

Tensor sizesAs(DType type, Dims shape, Dims sizes) {
  if (!kIndices.contains(type))
    stop(Stop::NoKernel, "no kernel gives sizes as " + nameOf(type));
  for (int64_t size : sizes)
    require(type == DType::I64 || size < INT32_MAX,
            "a size does not fit in int32");
  return Tensor::ofInts(type, shape, sizes);
}

Tensors shapes(const OpContext &op) {
  Tensors results;
  for (const Tensor &x : op.operands)
    results.push_back(
        sizesAs(op.resultType(results.size()), x.rank(), x.shape()));
  requireOneType(results);
  return results;
}

Expr size(const OpContext &op) {
  return op.wrap(sizesAs(op.resultType(), {}, op[0].size()));
}

Expr rank(const OpContext &op) {
  return op.wrap(Tensor::scalar(DType::I32, op[0].rank()));
}

Expr reshapeOp(const OpContext &op) {
  Expr x = op[0];
  require(op[1].rank() <= 1, "the shape must be a vector");
  Shape shape = indexValues(op[1]);
  require(shape.size() < kRankLimit, "the shape has too many dimensions");
  require(llvm::count(shape, -1) <= 1, "only one size may be -1");
  if (int64_t *unknown = llvm::find(shape, -1); unknown != shape.end()) {
    // If the new shape has a zero, the zeros on both sides are left out.
    bool skipZeros = llvm::is_contained(shape, 0);
    auto product = [&](Dims sizes) {
      Shape factors(sizes);
      if (skipZeros)
        llvm::erase(factors, 0);
      return elementCount(factors);
    };
    *unknown = 1;
    *unknown = product(x.shape()) / product(shape);
  }
  return reshape(x, shape);
}

Expr expandDims(const OpContext &op) {
  Expr x = op[0];
  require(op[1].size() == 1, "the axis must be a single number");
  int64_t axis = checkedAxis(indexValues(op[1])[0], x.rank() + 1);
  return reshape(x, joinShapes({x.shape().take_front(axis), 1,
                                x.shape().drop_front(axis)}));
}

Expr squeeze(const OpContext &op) {
  Expr x = op[0];
  Shape listed = op.intsAttr("squeeze_dims"), shape;
  for (int64_t &axis : listed) {
    axis = checkedAxis(axis, x.rank());
    require(x.dim(axis) == 1, "the size of a squeezed axis is not 1");
  }
  for (int64_t axis = 0; axis < x.rank(); ++axis)
    if (listed.empty() ? x.dim(axis) != 1 : !llvm::is_contained(listed, axis))
      shape.push_back(x.dim(axis));
  return reshape(x, shape);
}

Expr broadcastTo(const OpContext &op) {
  Shape shape = indexVector(op[1], "the shape");
  requireBroadcastKernel(op[0].shape(), shape);
  return broadcast(op[0], shape);
}

/// The two operands are shapes. The kernels do not mind negative sizes.
std::pair<Shape, Shape> shapePair(const OpContext &op) {
  requireOneType(op.operands);
  return {indexVector(op[0], "a shape"), indexVector(op[1], "a shape")};
}

Expr broadcastArgs(const OpContext &op) {
  auto [left, right] = shapePair(op);
  return op.wrap(Tensor::vector(op[0].dtype(), commonShape(left, right)));
}

Tensors broadcastGradientArgs(const OpContext &op) {
  auto [left, right] = shapePair(op);
  size_t rank = commonShape(left, right).size();
  auto repeatedAxes = [&](Shape shape) {
    shape.insert(shape.begin(), rank - shape.size(), 1);
    Shape axes;
    for (size_t axis = 0; axis < rank; ++axis)
      if (shape[axis] == 1 && left != right)
        axes.push_back(axis);
    return Tensor::vector(op[0].dtype(), axes);
  };
  return {repeatedAxes(left), repeatedAxes(right)};
}

Tensors concatOffset(const OpContext &op) {
  require(op.operands.size() > 2, "there must be at least two shapes");
  requireOneType(op.operands.drop_front());
  Shape first = indexVector(op[1], "a shape");
  int64_t axis =
      checkedAxis(indexScalar(op[0], "the axis", DType::I32), first.size());
  Shape offset(first.size(), 0);
  Tensors offsets;
  for (const Tensor &operand : op.operands.drop_front()) {
    Shape shape = indexVector(operand, "a shape");
    require(shape.size() == first.size() &&
                withSize(shape, axis, first[axis]) == first,
            "the shapes differ off the axis");
    offsets.push_back(Tensor::vector(operand.dtype(), offset));
    offset[axis] = int64_t(uint64_t(offset[axis]) + shape[axis]);
  }
  return offsets;
}

Expr invertPermutation(const OpContext &op) {
  Shape permutation = indexVector(op[0], "the permutation");
  Shape inverse(permutation.size(), -1);
  for (auto [position, target] : llvm::enumerate(permutation)) {
    require(uint64_t(target) < inverse.size() && inverse[target] < 0,
            "the operand is not a permutation");
    inverse[target] = position;
  }
  return op.wrap(Tensor::vector(op[0].dtype(), inverse));
}

} // namespace

void assay::registerShapeOps(OpRegistry &ops) {
  ops.add("BroadcastArgs", kIndices, broadcastArgs);
  ops.add("BroadcastGradientArgs", kIndices, broadcastGradientArgs);
  ops.add("BroadcastTo", kPlain, broadcastTo);
  ops.add("ConcatOffset", kIndices, concatOffset, 1);
  ops.add("ExpandDims", kPlain, expandDims);
  ops.add("InvertPermutation", kIndices, invertPermutation);
  ops.add("Rank", kAnyType, rank);
  ops.add("Reshape", kPlain, reshapeOp);
  ops.add("Shape", kAnyType, shapes);
  ops.add("ShapeN", kAnyType, [](const OpContext &op) {
    requireOneType(op.operands);
    return shapes(op);
  });
  ops.add("Size", kAnyType, size);
  ops.add("Squeeze", kPlain, squeeze);
}
