// Shape functions of the reductions.

#include "lib/transforms/shapes/Arithmetic.h"
#include "lib/transforms/shapes/ShapeFunctions.h"

using namespace mlir;

namespace assay::shapes {

/// What is left of a reduction whose axes are not known.
static Shape reduceSomewhere(const Shape &input, Dim count, bool keepDims) {
  if (!keepDims)
    return count == 1 && input.rank() > 0 ? Shape::ofRank(input.rank() - 1)
                                          : Shape();
  Dims dims(input.dims());
  for (Dim &dim : dims)
    dim = dim == 1 ? 1 : dynamic;
  return Shape(dims);
}

static void reduceShape(ShapeQuery &q, bool keepDims) {
  const Shape &input = q.shape(0);
  if (!input.hasRank())
    return;
  std::optional<Dims> axes = q.integers(1);
  if (!axes)
    return q.setShape(
        reduceSomewhere(input, q.shape(1).numElements(), keepDims));
  SmallVector<bool> reduced(input.rank());
  for (int64_t listed : *axes)
    if (auto axis = q.requireAxis(listed, input.rank()))
      q.require(!std::exchange(reduced[*axis], true));
  Dims dims;
  for (auto [size, isReduced] : llvm::zip(input.dims(), reduced))
    if (!isReduced || keepDims)
      dims.push_back(isReduced ? 1 : size);
  q.setDims(dims);
}

static void inferReduction(ShapeQuery &q) {
  reduceShape(q, q.boolAttr("keep_dims"));
}

/// Also follows a reduction of integers to one element, as in the product of a
/// shape.
template <Operator Op>
static void reduction(ShapeQuery &q) {
  inferReduction(q);
  ArrayRef<Element> elements = q.operand(0).elements;
  Type type = q.operandElementType(0);
  if (elements.empty() || !isa<IntegerType>(type) ||
      q.result().shape.numElements() != 1)
    return;
  Element total = elements.front();
  for (Element element : elements.drop_front())
    total = compute(Op, type, total, element);
  q.setElements([&](Index) { return total; });
}

static void inferTopK(ShapeQuery &q) {
  const Shape &input = q.shape(0);
  if (!input.hasRank() || !q.require(input.rank() > 0))
    return;
  Dims dims(input.dims());
  dims.back() = q.requireSize(q.scalar(1));
  q.setDims(dims, 0);
  q.setDims(dims, 1);
}

static void inferUnsortedSegmentSum(ShapeQuery &q) {
  const Shape &data = q.shape(0), &ids = q.shape(1);
  if (data.hasRank() && ids.hasRank() && q.require(ids.rank() <= data.rank()))
    q.setShape(concatenate(Shape::vector(q.requireSize(q.scalar(2))),
                           Shape(data.dims().drop_front(ids.rank()))));
}

static constexpr ShapeEntry entries[] = {
    {"All", reduction<Operator::And>},
    {"Any", reduction<Operator::Or>},
    {"Max", reduction<Operator::Maximum>},
    {"Min", reduction<Operator::Minimum>},
    {"Prod", reduction<Operator::Mul>},
    {"Sum", reduction<Operator::Add>},
    {"Mean", inferReduction},
    {"ArgMax ArgMin", [](ShapeQuery &q) { reduceShape(q, false); }},
    {"Cumprod Cumsum", inferSameShape},
    {"L2Loss", inferScalar},
    {"TopKV2", inferTopK},
    {"UnsortedSegmentSum", inferUnsortedSegmentSum},
};

ArrayRef<ShapeEntry> reductionShapes() { return entries; }

} // namespace assay::shapes
