// Ops that join tensors along an axis, or split one.

#include "oracles/semantics/Movement.h"
#include "oracles/semantics/OpRegistry.h"

using namespace assay;

namespace {

Expr concatAlong(const OpContext &op, llvm::ArrayRef<Tensor> parts,
                 const Tensor &axisOperand, TypeSet axisTypes) {
  require(parts.size() >= 2, "there must be at least two values");
  require(axisOperand.rank() <= 1 && axisOperand.size() == 1,
          "the axis must be a scalar");
  requireOneType(parts);
  const Tensor &first = parts[0];
  int64_t axis =
      checkedNarrowAxis(indexValues(axisOperand, axisTypes)[0], first.rank());
  int64_t total = 0;
  for (const Tensor &part : parts) {
    require(part.rank() == first.rank() &&
                Dims(withSize(part.shape(), axis, first.dim(axis))) ==
                    first.shape(),
            "the shapes differ off the axis");
    total = addSizes(total, part.dim(axis));
  }
  return concat(op.domain, parts, axis);
}

Expr pack(const OpContext &op) {
  requireOneType(op.operands);
  Dims shape = op.operands[0].shape();
  int64_t axis = checkedAxis(op.intAttr("axis"), shape.size() + 1);
  Shape layer = joinShapes({shape.take_front(axis), 1, shape.drop_front(axis)});
  Tensors layers;
  for (const Tensor &operand : op.operands) {
    require(operand.shape() == shape, "the shapes differ");
    layers.push_back(reshape(op.wrap(operand), layer));
  }
  return concat(op.domain, layers, axis);
}

Tensors splitInto(const Expr &x, int64_t axis, Dims sizes) {
  Tensors parts;
  int64_t begin = 0;
  for (int64_t size : sizes) {
    require(0 <= size && size <= x.dim(axis) - begin,
            "the sizes do not fit the axis");
    parts.push_back(sliceAxis(x, axis, begin, size));
    begin += size;
  }
  require(begin == x.dim(axis), "the sizes do not fill the axis");
  return parts;
}

int64_t partsWanted(const OpContext &op) {
  require(!op.resultTypes.empty(), "there must be at least one result");
  return op.resultTypes.size();
}

Tensors split(const OpContext &op) {
  Expr x = op[1];
  int64_t axis =
      checkedAxis(indexScalar(op[0], "the axis", DType::I32), x.rank());
  int64_t count = partsWanted(op);
  return splitInto(x, axis, Shape(count, x.dim(axis) / count));
}

Tensors splitV(const OpContext &op) {
  Expr x = op[0];
  require(op[2].size() == 1, "the axis must be a single number");
  int64_t axis = checkedAxis(indexValues(op[2], DType::I32)[0], x.rank());
  Shape sizes = indexVector(op[1], "the sizes", kIndices | DType::I8);
  require(int64_t(sizes.size()) == partsWanted(op),
          "there must be a size for each result");
  if (x.dim(axis) > limitsOf(op[1].dtype()).highest)
    stop(Stop::Undefined, "the axis is too long for the type of the sizes");
  // The kernel takes a lone size as it stands.
  if (int64_t *rest = llvm::find(sizes, -1);
      rest != sizes.end() && sizes.size() > 1) {
    *rest = 0;
    int64_t others = 0;
    for (int64_t size : sizes) {
      require(size >= 0, "a size is negative");
      others = addSizes(others, size);
    }
    *rest = x.dim(axis) - others;
  }
  return splitInto(x, axis, sizes);
}

Tensors unpack(const OpContext &op) {
  Expr x = op[0];
  int64_t axis = checkedAxis(op.intAttr("axis"), x.rank());
  Tensors layers = splitInto(x, axis, Shape(op.resultTypes.size(), 1));
  Shape shape(x.shape());
  shape.erase(shape.begin() + axis);
  for (Tensor &layer : layers)
    layer = reshape(op.wrap(layer), shape);
  return layers;
}

} // namespace

void assay::registerJoiningOps(OpRegistry &ops) {
  ops.add(
      "Concat", kPlain,
      [](const OpContext &op) {
        return concatAlong(op, op.operands.drop_front(), op[0], DType::I32);
      },
      1);
  ops.add("ConcatV2", kPlain, [](const OpContext &op) {
    return concatAlong(op, op.operands.drop_back(), op.operands.back(),
                       kIndices);
  });
  ops.add("Pack", kPlain, pack);
  ops.add("Split", kPlain, split, 1);
  ops.add("SplitV", kPlain, splitV);
  ops.add("Unpack", kPlain, unpack);
}
