#include "generators/Idioms.h"

#include "generators/Kinship.h"
#include "generators/ShapeArithmetic.h"

using namespace assay;

namespace {

using Nodes = llvm::SmallVector<Node *>;

const OpInfo &drawOfForm(Choices &choices, OpInfo::Form form) {
  static const auto byForm = [] {
    std::array<std::vector<const OpInfo *>, 3> lists;
    for (const OpInfo &op : OpRegistry::get().all())
      lists[unsigned(op.form)].push_back(&op);
    return lists;
  }();
  return *choices.from(byForm[unsigned(form)]);
}

/// One of the four basic operations mostly, or else any.
const OpInfo &drawBinary(Choices &choices) {
  if (choices.percent(25))
    return drawOfForm(choices, OpInfo::Form::Binary);
  return *OpRegistry::get().find(
      choices.oneOf({"AddV2", "Sub", "Mul", "RealDiv"}));
}

/// Floats have the most rules, and the fewest identities that hold.
DType drawMostlyFloat(ProgramBuilder &b, const OpInfo &op) {
  TypeSet floats = op.types & kFloats;
  return b.drawType(!floats.empty() && b.choices.percent(60) ? floats
                                                             : op.types);
}

/// One elementwise op, to be applied to several values alike.
class Mapping {
public:
  Mapping(ProgramBuilder &b, unsigned unaryChance)
      : op(!b.choices.percent(unaryChance) ? drawBinary(b.choices)
           : b.choices.percent(50) ? drawOfForm(b.choices, OpInfo::Form::Unary)
                                   : *OpRegistry::get().find("Neg")),
        b(b), scalar(b.choices.percent(75)), shared(b.choices.percent(50)),
        swapped(b.choices.percent(40)) {}

  Node *operator()(Node *x) {
    if (op.form == OpInfo::Form::Unary)
      return tryEmit(b, op.name, x);
    if (!other || !shared)
      other = b.fresh(x->dtype(), scalar ? Lanes<Shape>() : x->shapes());
    return swapped ? tryEmit(b, op.name, {other, x})
                   : tryEmit(b, op.name, {x, other});
  }

  const OpInfo &op;

private:
  ProgramBuilder &b;
  bool scalar, shared, swapped;
  Node *other = nullptr;
};

void join(ProgramBuilder &b, Nodes parts, int64_t axis) {
  int64_t rank = parts[0]->rank();
  if (axis >= rank || b.choices.percent(15))
    tryEmit(b, "Pack", parts, intAttr(b, "axis", spellAxis(b, axis, rank + 1)));
  else if (b.choices.percent(8))
    tryEmit(b, "AddN", parts);
  else {
    parts.push_back(axisOperand(b, drawIndexType(b), axis, rank));
    tryEmit(b, "ConcatV2", parts);
  }
}

/// The same op on several values, which are then joined, often as columns. Some
/// of the parts may be left as they are, or come twice.
void joinSiblings(ProgramBuilder &b) {
  Mapping map(b, 15);
  DType type = drawMostlyFloat(b, map.op);
  Lanes<Shape> shapes = inAllLanes(drawShape(b.choices, 1, 3));
  int64_t rank = shapes[0].size();
  int64_t axis = b.choices.percent(70) ? rank - 1 : b.choices.below(rank);
  bool thin = b.choices.percent(75),
       varies = b.choices.percent(b.style.varySize);
  for (Shape &shape : shapes) {
    shape[0] = varies ? drawSize(b.choices) : shape[0];
    shape[axis] = thin ? 1 : shape[axis];
  }
  Nodes parts;
  for (int count = b.choices.oneOf({2, 2, 2, 1, 3}); count--;)
    parts.push_back(map(b.input(type, shapes)));
  if (llvm::is_contained(parts, nullptr))
    return;
  if (b.choices.percent(60))
    parts.push_back(b.fresh(parts[0]->dtype(), shapes));
  if (parts.size() == 1 || b.choices.percent(35))
    parts.push_back(b.choices.percent(50) ? parts.back()
                                          : b.choices.from(parts));
  if (b.choices.percent(30))
    b.choices.shuffle(parts);
  join(b, parts, axis);
}

/// A value is taken apart, and the same op is applied to the parts.
void splitAndMap(ProgramBuilder &b) {
  Mapping map(b, 75);
  Node *last =
      applyRecipe(b, b.choices.oneOf({"Unpack", "Unpack", "Split", "SplitV"}),
                  b.operand(map.op.types, 1));
  if (!last)
    return;
  Nodes mapped;
  for (mlir::Value result : last->value.getDefiningOp()->getResults()) {
    Node *part =
        b.newest([&](const Node &node) { return node.value == result; });
    if (Node *image = part && !b.choices.percent(10) ? map(part) : nullptr)
      mapped.push_back(image);
  }
  if (!mapped.empty() && b.choices.percent(30))
    join(b, mapped, b.choices.between(0, mapped[0]->rank()));
}

/// The same shapes, but for some sizes that are 1 in one lane, which the type
/// therefore does not show.
Lanes<Shape> sometimesOne(ProgramBuilder &b, Lanes<Shape> shapes) {
  for (int64_t &size : shapes[1])
    size = b.choices.percent(65) ? 1 : size;
  return shapes;
}

/// A value of shape `full` that repeats a smaller one along some axes.
Node *spreadOut(ProgramBuilder &b, DType type, const Lanes<Shape> &full) {
  // Kernels merge neighbouring axes that repeat alike, and have their limits.
  uint64_t repeated =
      b.choices.percent(35) ? 0x55 << b.choices.below(2) : b.choices.below(64);
  Lanes<Shape> small = full, multiples = full;
  for (unsigned lane = 0; lane < kLanes; ++lane)
    for (size_t axis = 0; axis < full[0].size(); ++axis)
      (repeated >> axis & 1 ? small : multiples)[lane][axis] = 1;
  DType index = drawIndexType(b);
  if (b.choices.percent(10))
    return tryEmit(b, "Fill",
                   {sizesOperand(b, index, full), b.fresh(type, {})});
  bool tiles = b.choices.percent(60);
  return tryEmit(
      b, tiles ? "Tile" : "BroadcastTo",
      {b.input(type, small), sizesOperand(b, index, tiles ? multiples : full)});
}

/// An operand is broadcast by hand for an op that could have done so itself.
void broadcastByHand(ProgramBuilder &b) {
  const OpInfo &op = b.choices.percent(15)
                         ? *OpRegistry::get().find(b.choices.oneOf(
                               {"SelectV2", "SelectV2", "Equal", "NotEqual"}))
                         : drawOfForm(b.choices, OpInfo::Form::Binary);
  Lanes<Shape> full =
      inAllLanes(b.choices.percent(20) ? Shape(b.choices.oneOf({6, 6, 5}), 2)
                                       : drawShape(b.choices, 1));
  if (b.choices.percent(b.style.varySize))
    full[1][b.choices.below(full[1].size())] = b.choices.between(0, 2);
  DType type = b.drawType(op.types);
  Nodes operands = {spreadOut(b, type, full)};
  if (!operands[0])
    return;
  auto another = [&](DType element) {
    return b.choices.percent(25)   ? spreadOut(b, element, full)
           : b.choices.percent(25) ? b.partner(operands[0], element)
           : b.choices.percent(30) ? b.input(element, sometimesOne(b, full))
                                   : b.fresh(element, full);
  };
  operands.push_back(another(type));
  Node *condition = op.name == "SelectV2" ? another(DType::Bool) : nullptr;
  b.choices.shuffle(operands);
  if (op.name == "SelectV2")
    operands.insert(operands.begin(), condition);
  tryEmit(b, op.name, operands);
}

/// A shape of which only some sizes are known is taken apart, or put together
/// again. The sizes differ, so that a wrong one shows.
void readPartlyKnownShape(ProgramBuilder &b) {
  Shape sizes = {2, 3, 4, 1, 5};
  sizes.resize(b.choices.between(1, 5));
  b.choices.shuffle(sizes);
  Lanes<Shape> shapes = inAllLanes(sizes);
  for (int count = b.choices.oneOf({1, 1, 1, 2}); count--;) {
    size_t axis = b.choices.percent(40) ? 0 : b.choices.below(sizes.size());
    shapes[1][axis] = sizes[axis] == 1 ? 2 : 1;
    shapes[2][axis] = b.choices.between(0, 2);
  }
  Node *x = b.input(b.drawType(kPlain), shapes);
  if (b.choices.percent(15)) {
    tryEmit(b, "Reshape", {x, packedSizes(b, drawIndexType(b), shapes)});
    return;
  }
  Node *shape = tryEmit(b, "Shape", x, {}, drawIndexType(b));
  for (int count = b.choices.between(1, 2); shape && count--;)
    applyRecipe(b,
                b.choices.percent(70)
                    ? "StridedSlice"
                    : b.choices.oneOf({"Slice", "GatherV2", "Unpack", "Prod",
                                       "Fill", "BroadcastArgs"}),
                shape);
}

} // namespace

void assay::meetLandmark(ProgramBuilder &b) {
  static const auto ops = [] {
    std::vector<const OpInfo *> found;
    for (const OpInfo &op : OpRegistry::get().all())
      if (op.form == OpInfo::Form::Binary && !landmarksOf(op.name).empty())
        found.push_back(&op);
    return found;
  }();
  const OpInfo &op = *b.choices.from(ops);
  Shape full = drawShape(b.choices, 1, 3);
  Lanes<Shape> shapes = inAllLanes(full);
  if (b.choices.percent(15))
    shapes = inAllLanes(Shape(Dims(full).drop_front()));
  else if (b.choices.percent(50))
    shapes = sometimesOne(b, shapes);
  if (b.choices.percent(30))
    full.clear();
  Node *x = b.input(drawMostlyFloat(b, op), shapes);
  Filling filling =
      b.choices.percent(20) ? Filling::TwoNumbers : Filling::Landmark;
  Node *y = b.constant(
      drawConstant(b.choices, x->dtype(), full, filling, landmarksOf(op.name)));
  if (b.choices.percent(15))
    std::swap(x, y);
  if (Node *result = tryEmit(b, op.name, {x, y});
      result && b.choices.percent(70))
    if (const Recipes::Entry *kin = drawKin(b.choices, *result))
      applyRecipe(b, *kin, result);
}

llvm::ArrayRef<Idiom> assay::idioms() {
  static constexpr Idiom kAll[] = {joinSiblings,         joinSiblings,
                                   joinSiblings,         splitAndMap,
                                   broadcastByHand,      readPartlyKnownShape,
                                   readPartlyKnownShape, broadcastByHand,
                                   meetLandmark,         meetLandmark};
  return kAll;
}
