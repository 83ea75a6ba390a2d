// How the program builder finds or makes the operands of the next op.

#include "generators/ProgramBuilder.h"
#include "oracles/tensor/Compare.h"

using namespace assay;

static bool hasOneRank(const Node &node) {
  return llvm::all_of(node.lanes, [&](const Tensor &value) {
    return value.rank() == node.rank();
  });
}

/// Looking only this far back keeps the cost of a program linear.
constexpr size_t kWindow = 48;

llvm::iterator_range<std::deque<Node>::reverse_iterator>
ProgramBuilder::recent() {
  return {nodes.rbegin(),
          nodes.rbegin() + std::min(nodes.size() - firstOnOffer, kWindow)};
}

void ProgramBuilder::startAfresh() {
  firstOnOffer = nodes.size();
  focus = nullptr;
}

Node *ProgramBuilder::newest(llvm::function_ref<bool(const Node &)> fits) {
  for (Node &node : recent())
    if (hasOneRank(node) && fits(node))
      return &node;
  return nullptr;
}

Node *ProgramBuilder::existing(llvm::function_ref<bool(const Node &)> fits) {
  llvm::SmallVector<Node *, kWindow> candidates;
  for (Node &node : recent())
    if (hasOneRank(node) && fits(node))
      candidates.push_back(&node);
  if (candidates.empty())
    return nullptr;
  return choices.percent(45) ? choices.from(candidates) : candidates.front();
}

DType ProgramBuilder::drawType(TypeSet types) {
  types = types & kPlain;
  DType preferred = choices.from(style.palette);
  return types.contains(preferred) ? preferred : choices.type(types);
}

Node *ProgramBuilder::freshConstant(DType type, Dims shape, Numbers landmarks) {
  // Where all is constant, folders do the computing, and need what inputs have.
  if (style.constantOperand == 100 && !style.filling && choices.percent(60))
    return constant(drawTensor(choices, type, shape, choices.from(flavors)));
  return constant(drawConstant(choices, type, shape, style.filling, landmarks));
}

Node *ProgramBuilder::fresh(DType type, const Lanes<Shape> &shapes) {
  if (llvm::all_equal(shapes) && choices.percent(style.constantOperand))
    return freshConstant(type, shapes[0]);
  return input(type, shapes);
}

Node *ProgramBuilder::input(DType type, const Lanes<Shape> &shapes) {
  return argument(perLane([&](unsigned lane) {
    return drawTensor(choices, type, shapes[lane], flavors[lane]);
  }));
}

Node *ProgramBuilder::operand(TypeSet types, int64_t minRank, int64_t maxRank) {
  auto fits = [&](const Node &node) {
    return types.contains(node.dtype()) && minRank <= node.rank() &&
           node.rank() <= maxRank;
  };
  if (focus && fits(*focus))
    return std::exchange(focus, nullptr);
  if (Node *node =
          choices.percent(style.reuseOperand) ? existing(fits) : nullptr)
    return node;
  Shape shape = drawShape(choices, minRank, maxRank, style.outline);
  Lanes<Shape> shapes = perLane([&](unsigned) { return shape; });
  for (size_t axis = 0; axis < shape.size(); ++axis)
    if (choices.percent(style.varySize))
      for (Shape &other : llvm::drop_begin(shapes))
        other[axis] = choices.oneOf({1, 1, 0, 2, 3});
  return fresh(drawType(types), shapes);
}

Node *ProgramBuilder::operand(DType type, const Lanes<Shape> &shapes) {
  auto fits = [&](const Node &node) {
    return node.dtype() == type &&
           llvm::equal(node.lanes, shapes, [](const Tensor &value, Dims shape) {
             return value.shape() == shape;
           });
  };
  if (focus && fits(*focus))
    return std::exchange(focus, nullptr);
  Node *node = choices.percent(style.reuseOperand) ? existing(fits) : nullptr;
  return node ? node : fresh(type, shapes);
}

Node *ProgramBuilder::operandOfShape(DType type, Dims shape) {
  return operand(type, perLane([&](unsigned) { return Shape(shape); }));
}

Node *ProgramBuilder::partner(Node *x, DType type, Numbers landmarks) {
  using enum Relation;
  Relation relation =
      style.relation
          ? *style.relation
          : choices.oneOf({SameShape, SameShape, SameShape, Scalar, Scalar,
                           Scalar, Narrower, Wider, Crossed, Identical});
  if (x->dtype() == type && relation == Identical)
    return x;
  auto fits = [&](const Node &node) {
    return &node != x && node.dtype() == type &&
           llvm::equal(
               node.lanes, x->lanes, [](const Tensor &a, const Tensor &b) {
                 return broadcastShapes(a.shape(), b.shape()).has_value();
               });
  };
  if (Node *node = !style.relation && choices.percent(style.reuseOperand / 2)
                       ? existing(fits)
                       : nullptr)
    return node;

  Lanes<Shape> shapes = x->shapes();
  bool sameInAllLanes = choices.percent(style.constantOperand) ||
                        (!landmarks.empty() && choices.percent(25));
  bool narrows = relation == Narrower || relation == Crossed,
       widens = relation == Wider || relation == Crossed;
  for (int64_t axis = 0; axis < x->rank(); ++axis) {
    // The one size other than 1 that the axis has in any lane, if it is one.
    int64_t common = 1;
    for (const Shape &shape : shapes)
      if (shape[axis] != 1)
        common = common == 1 || common == shape[axis] ? shape[axis] : -1;
    // A 1 that the type does not show is the one that rules overlook.
    auto declared = mlir::cast<mlir::TensorType>(x->value.getType());
    if (common == 1 && (!declared.hasRank() || declared.isDynamicDim(axis)) &&
        choices.percent(50))
      common = choices.between(2, 3);
    else if ((common == 1 ? widens : narrows) && choices.percent(60))
      common = common == 1 ? drawSize(choices) : 1;
    else if (!sameInAllLanes)
      common = x->isFixed(axis) ? common : -1;
    else if (common < 0)
      common = 1;
    for (Shape &shape : shapes) {
      if (common >= 0)
        shape[axis] = common;
      if (!sameInAllLanes && choices.percent(style.varySize / 4))
        shape[axis] = 1;
    }
  }
  int64_t droppedAxes = relation == Scalar ? x->rank()
                        : narrows          ? choices.between(0, x->rank() / 2)
                                           : 0;
  bool deepens = widens && droppedAxes == 0 && choices.percent(60);
  int64_t leadingSize = deepens ? drawSize(choices) : 0;
  for (Shape &shape : shapes)
    if (deepens)
      shape.insert(shape.begin(), leadingSize);
    else
      shape.erase(shape.begin(), shape.begin() + droppedAxes);
  return sameInAllLanes ? freshConstant(type, shapes[0], landmarks)
                        : fresh(type, shapes);
}

Node *ProgramBuilder::given(const Lanes<Tensor> &values) {
  bool same = true;
  for (unsigned lane = 1; lane < kLanes; ++lane)
    same &= dropped[lane] || gapBetween(values[0], values[lane]) == Gap::None;
  if (!same || choices.percent(8))
    return argument(values);
  Node *known = constant(values[0]);
  return choices.percent(3) ? veil(known, declare(values, 50)) : known;
}

Node *ProgramBuilder::given(const Tensor &value) {
  return given(perLane([&](unsigned) { return value; }));
}

Node *ProgramBuilder::givenInt(DType type, int64_t value) {
  return given(Tensor::scalar(type, value));
}

Node *ProgramBuilder::givenInts(DType type, llvm::ArrayRef<int64_t> values) {
  return given(Tensor::vector(type, values));
}

Node *ProgramBuilder::givenInts(DType type, const Lanes<Shape> &values) {
  return given(perLane(
      [&](unsigned lane) { return Tensor::vector(type, values[lane]); }));
}
