// Shape functions of the ops that make values or describe shapes.

#include "lib/transforms/shapes/Arithmetic.h"
#include "lib/transforms/shapes/ShapeFunctions.h"

#include "lib/dialect/TFTypes.h"

using namespace mlir;

namespace assay::shapes {

static void inferConst(ShapeQuery &q) {
  if (auto value = q.getOp()->getAttrOfType<ElementsAttr>("value"))
    q.result() = Fact::of(value, q.elementLimit());
}

static void inferIdentity(ShapeQuery &q) {
  for (int64_t i : llvm::seq(std::min(q.numOperands(), q.numResults())))
    q.result(i) = q.operand(i);
}

static void inferCast(ShapeQuery &q) {
  Type from = q.operandElementType(0), to = q.resultElementType();
  // Resources and variants are cast only to change their subtypes.
  if (from == to || q.operand(0).contents)
    return inferIdentity(q);
  inferSameShape(q);
  if (!q.operand(0).elements.empty())
    q.setElements(
        [&](Index index) { return convert(q.operand(0).at(index), from, to); });
}

static void inferBitcast(ShapeQuery &q) {
  int64_t from = storedBytes(q.operandElementType(0));
  int64_t to = storedBytes(q.resultElementType());
  const Shape &input = q.shape(0);
  if (from == 0 || to == 0 || !input.hasRank())
    return;
  if (from == to)
    q.setShape(input);
  else if (from > to)
    q.setShape(concatenate(input, Shape::vector(from / to)));
  else if (q.require(input.rank() > 0))
    q.setDims(input.dims().drop_back());
}

static void inferEnsureShape(ShapeQuery &q) {
  inferIdentity(q);
  auto demanded = q.getOp()->getAttrOfType<tf_type::ShapeAttr>("shape");
  if (!demanded || !demanded.hasRank())
    return;
  Dims dims(demanded.getShape());
  for (Dim &dim : dims)
    dim = dim < 0 ? dynamic : dim;
  q.setShape(q.requireEqual(q.shape(0), Shape(dims)));
}

static void inferFill(ShapeQuery &q) {
  q.require(q.shape(1).rank() <= 1);
  q.setShape(q.listedShape(0));
  if (Element value = q.scalar(1))
    q.setElements([&](Index) { return value; });
}

static void inferOneHot(ShapeQuery &q) {
  if (!q.shape(0).hasRank())
    return;
  Dims dims(q.shape(0).dims());
  if (auto axis = q.requireAxis(q.intAttr("axis", -1), std::ssize(dims) + 1)) {
    dims.insert(dims.begin() + *axis, q.requireSize(q.scalar(1)));
    q.setDims(dims);
  }
}

static Dim countIntegers(ShapeQuery &q, int64_t start, int64_t limit,
                         int64_t delta) {
  if (!q.require(delta != 0 && (delta > 0 ? start <= limit : start >= limit)))
    return dynamic;
  uint64_t span = uint64_t(std::max(start, limit)) - std::min(start, limit);
  uint64_t count = llvm::divideCeil(span, llvm::AbsoluteValue(delta));
  return q.require(count <= INT64_MAX) ? Dim(count) : dynamic;
}

/// The kernel counts in the element type, rounding and all.
static Dim countFloats(ShapeQuery &q, Type type) {
  Element span = compute(Operator::Sub, type, q.scalar(1), q.scalar(0));
  Element steps = compute(Operator::Div, type, span, q.scalar(2));
  steps = compute(Operator::Abs, type, steps, steps);
  steps = compute(Operator::Ceil, type, steps, steps);
  return q.requireSize(
      convert(steps, type, IntegerType::get(type.getContext(), 64)));
}

static void inferRange(ShapeQuery &q) {
  Type type = q.operandElementType(0);
  Element start = q.scalar(0), limit = q.scalar(1), delta = q.scalar(2);
  q.setDims(dynamic);
  if (!start || !limit || !delta)
    return;
  if (isa<FloatType>(type))
    return q.setDims(countFloats(q, type));
  // The largest values of ui64 look negative here.
  if (!isa<IntegerType>(type) || type.isUnsignedInteger(64))
    return;
  q.setDims(countIntegers(q, *start, *limit, *delta));
  q.setElements([&](Index index) {
    return compute(Operator::Add, type, start,
                   compute(Operator::Mul, type, delta, index[0]));
  });
}

static void inferToBool(ShapeQuery &q) {
  const Shape &input = q.shape(0);
  Element truth;
  if (input.rank() == 0)
    truth = convert(q.scalar(0), q.operandElementType(0),
                    IntegerType::get(q.getOp()->getContext(), 1));
  else if (isKnown(input.numElements()))
    truth = input.numElements() > 0;
  q.setScalar(truth);
}

/// A size as an element of the op's result; the kernel fails if it is too big.
static Dim asResultElement(ShapeQuery &q, Dim size) {
  return q.resultElementType().isInteger(64) || size <= INT32_MAX ? size
                                                                  : dynamic;
}

void describeShape(ShapeQuery &q, const Shape &shape, int64_t result) {
  if (!shape.hasRank())
    return q.setDims(dynamic, result);
  Dims sizes(shape.dims());
  for (Dim &size : sizes)
    size = asResultElement(q, size);
  q.setVector(sizes, result);
}

static void inferShape(ShapeQuery &q) {
  for (int64_t i : llvm::seq(std::min(q.numOperands(), q.numResults())))
    describeShape(q, q.shape(i), i);
}

static void inferSize(ShapeQuery &q) {
  q.setScalar(asElement(asResultElement(q, q.shape(0).numElements())));
}

static void inferRank(ShapeQuery &q) {
  q.setScalar(asElement(q.shape(0).rank()));
}

static void inferBroadcastArgs(ShapeQuery &q) {
  q.dims(0, 1);
  q.dims(1, 1);
  describeShape(q, q.requireBroadcast(q.listedShape(0), q.listedShape(1)), 0);
}

/// Each result lists the axes along which its operand has size 1, unless the
/// two shapes are equal.
static void inferBroadcastGradientArgs(ShapeQuery &q) {
  Shape shapes[] = {q.listedShape(0), q.listedShape(1)};
  bool known = shapes[0].isStatic() && shapes[1].isStatic();
  int64_t rank = q.requireBroadcast(shapes[0], shapes[1]).rank();
  for (int64_t i : {0, 1}) {
    q.setDims(dynamic, i);
    if (!known || q.alwaysFails())
      continue;
    Dims axes;
    int64_t missing = rank - shapes[i].rank();
    if (shapes[0] != shapes[1])
      for (int64_t axis : llvm::seq(rank))
        if (axis < missing || shapes[i][axis - missing] == 1)
          axes.push_back(axis);
    q.setVector(axes, i);
  }
}

static void inferConcatOffset(ShapeQuery &q) {
  Shape shape = q.requireEqual(q.requireEqualOperands(1, q.numOperands()),
                               Shape::ofRank(1));
  std::optional<int64_t> axis = q.requireAxis(q.scalar(0), shape[0]);
  Element offset = 0;
  for (int64_t i : llvm::seq(std::min(q.numOperands() - 1, q.numResults()))) {
    q.setShape(shape, i);
    if (!axis)
      continue;
    q.setElements([&](Index index) { return index[0] == *axis ? offset : 0; },
                  i);
    offset = compute(Operator::Add, q.operandElementType(1), offset,
                     q.operand(i + 1).at(*axis));
  }
}

static void inferInvertPermutation(ShapeQuery &q) {
  q.setDims(q.dims(0, 1));
  std::optional<Dims> permutation = q.integers(0);
  if (!permutation)
    return;
  Dims inverse(permutation->size(), dynamic);
  for (auto [from, to] : llvm::enumerate(*permutation))
    if (q.require(to >= 0 && to < std::ssize(inverse) && !isKnown(inverse[to])))
      inverse[to] = from;
  q.setVector(inverse);
}

static constexpr ShapeEntry entries[] = {
    {"Const", inferConst},
    {"Identity IdentityN Snapshot StopGradient", inferIdentity},
    {"Cast", inferCast},
    {"Bitcast", inferBitcast},
    {"EnsureShape", inferEnsureShape},
    {"Empty", [](ShapeQuery &q) { q.setShape(q.listedShape(0)); }},
    {"Fill", inferFill},
    {"OneHot", inferOneHot},
    {"Range", inferRange},
    {"ToBool", inferToBool},
    {"Shape ShapeN", inferShape},
    {"Size", inferSize},
    {"Rank", inferRank},
    {"BroadcastArgs", inferBroadcastArgs},
    {"BroadcastGradientArgs", inferBroadcastGradientArgs},
    {"ConcatOffset", inferConcatOffset},
    {"InvertPermutation", inferInvertPermutation},
    // A feed is bound by its declared type alone.
    {"Placeholder", inferNothing},
};

ArrayRef<ShapeEntry> valueShapes() { return entries; }

} // namespace assay::shapes
