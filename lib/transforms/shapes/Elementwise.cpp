// Shape functions of the unary and broadcasting ops.

#include "lib/transforms/shapes/Arithmetic.h"
#include "lib/transforms/shapes/ShapeFunctions.h"

using namespace mlir;

namespace assay::shapes {

void inferSameShape(ShapeQuery &q) { q.setShape(q.shape(0)); }

void inferBroadcast(ShapeQuery &q) {
  Shape shape = q.shape(0);
  for (int64_t i : llvm::seq<int64_t>(1, q.numOperands()))
    shape = q.requireBroadcast(shape, q.shape(i));
  q.setShape(std::move(shape));
}

static void inferEqualShapes(ShapeQuery &q) {
  q.setShape(q.requireEqualOperands(0, q.numOperands()));
}

static void inferArithmetic(ShapeQuery &q, Operator op) {
  inferBroadcast(q);
  const Fact &a = q.operand(0), &b = q.operand(q.numOperands() - 1);
  // Kernels broadcast in at most five dimensions.
  bool hasKernel = a.shape == b.shape || q.result().shape.rank() <= 5;
  if (a.elements.empty() || b.elements.empty() || !hasKernel)
    return;
  Type type = q.operandElementType(0);
  if (type != q.operandElementType(q.numOperands() - 1))
    return;
  q.setElements([&](Index index) {
    return compute(op, type, a.broadcastAt(index), b.broadcastAt(index));
  });
}

template <Operator Op>
static void arithmetic(ShapeQuery &q) {
  inferArithmetic(q, Op);
}

static bool alwaysBroadcasts(const Shape &a, const Shape &b) {
  if (!a.hasRank() || !b.hasRank())
    return false;
  for (auto [x, y] :
       llvm::zip(llvm::reverse(a.dims()), llvm::reverse(b.dims())))
    if (x != 1 && y != 1 && !(isKnown(x) && x == y))
      return false;
  return true;
}

/// Equal and NotEqual may answer a clash of shapes with a scalar.
template <Operator Op>
static void equality(ShapeQuery &q) {
  if (q.boolAttr("incompatible_shape_error", true) ||
      alwaysBroadcasts(q.shape(0), q.shape(1)))
    inferArithmetic(q, Op);
  else if (!broadcast(q.shape(0), q.shape(1)))
    q.setShape(Shape::scalar());
}

static void inferAddN(ShapeQuery &q) {
  if (!q.require(q.numOperands() > 0))
    return;
  inferEqualShapes(q);
  Type type = q.operandElementType(0);
  // The order in which the kernel adds floats is its own.
  if (!isa<IntegerType>(type) || q.operand(0).elements.empty())
    return;
  q.setElements([&](Index index) {
    Element sum = 0;
    for (int64_t i : llvm::seq(q.numOperands()))
      sum = compute(Operator::Add, type, sum, q.operand(i).at(index));
    return sum;
  });
}

static void selectElements(ShapeQuery &q,
                           function_ref<Element(Index)> condition) {
  if (q.operand(0).elements.empty())
    return;
  q.setElements([&](Index index) -> Element {
    if (Element truth = condition(index))
      return q.operand(*truth ? 1 : 2).broadcastAt(index);
    return std::nullopt;
  });
}

/// The condition is a scalar, picks whole rows, or has the result's shape.
static void inferSelect(ShapeQuery &q) {
  Shape shape = q.requireEqualOperands(1, 3);
  const Fact &condition = q.operand(0);
  int64_t rank = condition.shape.rank();
  if (rank > 1)
    shape = q.requireEqual(shape, condition.shape);
  else if (rank == 1 && shape.hasRank() && q.require(shape.rank() > 0))
    shape = q.requireEqual(
        shape, concatenate(condition.shape, Shape::ofRank(shape.rank() - 1)));
  q.setShape(shape);
  selectElements(
      q, [&](Index index) { return condition.at(index.take_front(rank)); });
}

static void inferSelectV2(ShapeQuery &q) {
  inferBroadcast(q);
  selectElements(q,
                 [&](Index index) { return q.operand(0).broadcastAt(index); });
}

template <int64_t Value>
static void filledLike(ShapeQuery &q) {
  inferSameShape(q);
  Type type = q.operandElementType(0);
  if (Element value =
          convert(Value, IntegerType::get(type.getContext(), 64), type))
    q.setElements([&](Index) { return value; });
}

// An op that is not listed here gets its shape function from its ODS traits.
static constexpr ShapeEntry entries[] = {
    {"ClipByValue", inferSameShape},
    {"Xlog1py", inferBroadcast},
    {"ApproximateEqual ReluGrad", inferEqualShapes},
    {"ZerosLike", filledLike<0>},
    {"OnesLike", filledLike<1>},
    {"Neg", arithmetic<Operator::Neg>},
    {"Abs", arithmetic<Operator::Abs>},
    {"Square", arithmetic<Operator::Square>},
    {"Invert LogicalNot", arithmetic<Operator::Not>},
    {"Floor", arithmetic<Operator::Floor>},
    {"Ceil", arithmetic<Operator::Ceil>},
    {"Add AddV2", arithmetic<Operator::Add>},
    {"Sub", arithmetic<Operator::Sub>},
    {"Mul", arithmetic<Operator::Mul>},
    {"Div", arithmetic<Operator::Div>},
    {"RealDiv", arithmetic<Operator::RealDiv>},
    {"TruncateDiv", arithmetic<Operator::TruncateDiv>},
    {"FloorDiv", arithmetic<Operator::FloorDiv>},
    {"Mod TruncateMod", arithmetic<Operator::TruncateMod>},
    {"FloorMod", arithmetic<Operator::FloorMod>},
    {"SquaredDifference", arithmetic<Operator::SquaredDifference>},
    {"Maximum", arithmetic<Operator::Maximum>},
    {"Minimum", arithmetic<Operator::Minimum>},
    {"BitwiseAnd LogicalAnd", arithmetic<Operator::And>},
    {"BitwiseOr LogicalOr", arithmetic<Operator::Or>},
    {"BitwiseXor", arithmetic<Operator::Xor>},
    {"LeftShift", arithmetic<Operator::LeftShift>},
    {"RightShift", arithmetic<Operator::RightShift>},
    {"Equal", equality<Operator::Equal>},
    {"NotEqual", equality<Operator::NotEqual>},
    {"Less", arithmetic<Operator::Less>},
    {"LessEqual", arithmetic<Operator::LessEqual>},
    {"Greater", arithmetic<Operator::Greater>},
    {"GreaterEqual", arithmetic<Operator::GreaterEqual>},
    {"AddN", inferAddN},
    {"Select", inferSelect},
    {"SelectV2", inferSelectV2},
};

ArrayRef<ShapeEntry> elementwiseShapes() { return entries; }

} // namespace assay::shapes
