// Recipes for ops that read shapes, compute with them, or change only a shape.

#include "generators/Recipes.h"
#include "generators/ShapeArithmetic.h"

using namespace assay;

namespace {

void fillShape(ProgramBuilder &b, Node *shape) {
  b.emit("Fill", {shape, b.operand(kPlain, 0, 0)});
}

void reshapeTo(ProgramBuilder &b, DType type, Node *shape) {
  bool flat = b.choices.percent(50);
  Lanes<Shape> shapes = valuesOf(*shape);
  for (Shape &sizes : shapes)
    sizes = flat ? Shape{elementCount(sizes)} : Shape(llvm::reverse(sizes));
  b.emit("Reshape", {b.operand(type, shapes), shape});
}

/// Sizes that broadcast to these: some are 1, and some at the front are gone.
Lanes<Shape> drawNarrower(ProgramBuilder &b, Lanes<Shape> shapes) {
  size_t rank = shapes[0].size();
  for (size_t axis = 0; axis < rank; ++axis) {
    bool always = b.choices.percent(30);
    for (Shape &shape : shapes)
      if (always || b.choices.percent(b.style.varySize / 4))
        shape[axis] = 1;
  }
  size_t gone = b.choices.percent(40) ? b.choices.between(0, rank) : 0;
  for (Shape &shape : shapes)
    shape.erase(shape.begin(), shape.begin() + gone);
  return shapes;
}

/// Sizes that these broadcast to.
Lanes<Shape> drawWider(ProgramBuilder &b, Lanes<Shape> shapes) {
  for (size_t axis = 0; axis < shapes[0].size(); ++axis) {
    int64_t size = b.choices.percent(60) ? drawSize(b.choices) : 1;
    for (Shape &shape : shapes)
      if (shape[axis] == 1)
        shape[axis] = size;
  }
  for (int more = b.choices.oneOf({0, 0, 1, 1, 2}); more--;) {
    int64_t size = drawSize(b.choices);
    for (Shape &shape : shapes)
      shape.insert(shape.begin(), size);
  }
  return shapes;
}

void broadcastToShape(ProgramBuilder &b, DType type, Node *shape) {
  b.emit("BroadcastTo",
         {b.operand(type, drawNarrower(b, valuesOf(*shape))), shape});
}

/// Takes a shape apart or extends it, and makes a tensor of the outcome.
void useShape(ProgramBuilder &b, Node *shape) {
  for (int steps = b.choices.oneOf({0, 1, 1, 2}); shape && steps--;)
    shape = applyRecipe(
        b,
        b.choices.oneOf({"StridedSlice", "StridedSlice", "StridedSlice",
                         "Slice", "GatherV2", "ConcatV2", "ConcatV2",
                         "ReverseV2", "Unpack", "Split", "Pack", "Cast"}),
        shape);
  if (shape && shape->rank() == 0)
    shape = applyRecipe(b, b.choices.oneOf({"Pack", "ExpandDims"}), shape);
  if (!shape || !holdsShape(*shape))
    return;
  DType type = b.drawType(kPlain);
  switch (b.choices.below(4)) {
  case 0:
    return fillShape(b, shape);
  case 1:
    return reshapeTo(b, type, shape);
  case 2:
    return broadcastToShape(b, type, shape);
  default:
    b.emit("Tile",
           {b.operand(type, shape->shape()[0], shape->shape()[0]), shape});
  }
}

void measure(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(kPlain);
  DType type = op.name == "Rank" ? DType::I32 : drawIndexType(b);
  for (Node *result : b.emit(op.name, x, {}, type))
    if (b.choices.percent(op.name == "Shape" ? 60 : 25))
      useShape(b, result);
}

void shapeN(ProgramBuilder &b, const OpInfo &op) {
  llvm::SmallVector<Node *> operands = {b.operand(kPlain)};
  for (int64_t more = b.choices.between(0, 2); more--;)
    operands.push_back(b.operand(operands[0]->dtype()));
  auto shapes =
      b.emit(op.name, operands, {},
             llvm::SmallVector<DType>(operands.size(), drawIndexType(b)));
  if (!shapes.empty() && b.choices.percent(40))
    useShape(b, b.choices.from(shapes));
}

/// Merges two axes, splits one, swaps two or adds one of size 1.
void regroup(ProgramBuilder &b, Lanes<Shape> &shapes) {
  size_t rank = shapes[0].size(), axis = b.choices.below(rank + 1);
  bool merge = b.choices.percent(65), split = b.choices.percent(60);
  int64_t factor = b.choices.oneOf({2, 2, 3});
  if (axis == rank || llvm::any_of(shapes, [&](const Shape &shape) {
        return shape[axis] % factor != 0;
      }))
    factor = 1;
  for (Shape &shape : shapes) {
    if (axis + 1 < rank && merge) {
      shape[axis + 1] *= shape[axis];
      shape.erase(shape.begin() + axis);
    } else if (axis + 1 < rank && !split) {
      std::swap(shape[axis], shape[axis + 1]);
    } else {
      shape.insert(shape.begin() + axis, factor);
      if (factor > 1)
        shape[axis + 1] /= factor;
    }
  }
}

bool isEmpty(const Node &x) {
  return llvm::all_of(x.lanes,
                      [](const Tensor &value) { return value.size() == 0; });
}

void reshapeAny(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  Lanes<Shape> shapes = x->shapes();
  auto sameCount = [&](const Node &node) {
    return &node != x &&
           llvm::equal(node.lanes, x->lanes, [](auto &left, auto &right) {
             return left.size() == right.size();
           });
  };
  if (Node *model = b.choices.percent(25) ? b.existing(sameCount) : nullptr)
    shapes = model->shapes();
  else if (isEmpty(*x) && b.choices.percent(60))
    // Any other empty shape will do, whatever its other sizes.
    shapes = inAllLanes(drawShape(b.choices, 2, 4, Outline::Empty));
  else if (b.choices.percent(15))
    shapes = perLane([&](unsigned i) { return Shape{x->lanes[i].size()}; });
  else if (b.choices.percent(10) && llvm::all_equal(shapes))
    shapes = changedShapes(*x, [](Shape &s, unsigned) { llvm::erase(s, 1); });
  else
    for (int steps = b.choices.oneOf({0, 1, 1, 1, 2, 3}); steps--;)
      regroup(b, shapes);
  if (!shapes[0].empty() && b.choices.percent(45)) {
    // Mostly the size that is not known until the program runs.
    size_t unknown = b.choices.below(shapes[0].size());
    for (size_t axis = 0; axis < shapes[0].size(); ++axis)
      if (shapes[0][axis] != shapes[1][axis] && b.choices.percent(70))
        unknown = axis;
    // Beside a zero, the kernel infers a size from the sizes that are not.
    if (shapes[0][unknown] == 0 && b.choices.percent(60))
      unknown = b.choices.below(shapes[0].size());
    for (Shape &shape : shapes)
      shape[unknown] = -1;
  }
  b.emit(op.name, {x, sizesOperand(b, drawIndexType(b), shapes)});
}

void expandDims(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 0, 5);
  int64_t rank = x->rank() + 1, axis = b.choices.below(rank);
  DType type = drawIndexType(b);
  b.emit(op.name, {x, b.choices.percent(12)
                          ? b.givenInts(type, Shape{spellAxis(b, axis, rank)})
                          : axisOperand(b, type, axis, rank)});
}

void squeeze(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  if (!llvm::is_contained(x->shape(), 1) && b.choices.percent(75)) {
    int64_t axis = b.choices.between(0, x->rank());
    x = b.operand(x->dtype(), changedShapes(*x, [&](Shape &shape, unsigned) {
                    shape.insert(shape.begin() + axis, 1);
                  }));
  }
  Shape axes;
  for (int64_t axis = 0; axis < x->rank(); ++axis)
    if (x->isFixed(axis) && x->shape()[axis] == 1)
      for (int times = b.choices.oneOf({0, 0, 0, 1, 1, 1, 1, 2}); times--;)
        axes.push_back(spellAxis(b, axis, x->rank()));
  b.choices.shuffle(axes);
  b.emit(op.name, x, b.attr("squeeze_dims", b.ir.getI64ArrayAttr(axes)));
}

void broadcastTo(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  if (b.choices.percent(25))
    return broadcastToShape(b, x->dtype(), shapeOperand(b, drawIndexType(b)));
  b.emit(op.name,
         {x, sizesOperand(b, drawIndexType(b), drawWider(b, x->shapes()))});
}

void broadcastArgs(ProgramBuilder &b, const OpInfo &op) {
  Node *left = shapeOperand(b, b.drawType(op.types)), *right = left;
  if (b.choices.percent(90))
    right = sizesOperand(b, left->dtype(),
                         drawNarrower(b, drawWider(b, valuesOf(*left))));
  if (b.choices.percent(50))
    std::swap(left, right);
  auto results = b.emit(op.name, {left, right});
  if (results.size() == 1 && b.choices.percent(40))
    useShape(b, results[0]);
}

void concatOffset(ProgramBuilder &b, const OpInfo &op) {
  Node *first = shapeOperand(b, b.drawType(op.types));
  int64_t rank = first->shape()[0];
  if (rank == 0)
    return;
  int64_t axis = b.choices.below(rank);
  llvm::SmallVector<Node *> operands = {axisOperand(b, DType::I32, axis, rank),
                                        first};
  for (int64_t more = b.choices.between(1, 3); more--;) {
    Lanes<Shape> shapes = valuesOf(*first);
    int64_t size = drawSize(b.choices);
    for (Shape &shape : shapes)
      shape[axis] = size;
    operands.push_back(b.choices.percent(20)
                           ? first
                           : sizesOperand(b, first->dtype(), shapes));
  }
  b.emit(op.name, operands, {},
         llvm::SmallVector<DType>(operands.size() - 1, first->dtype()));
}

void invertPermutation(ProgramBuilder &b, const OpInfo &op) {
  auto isPermutation = [&](const Node &node) {
    return holdsShape(node) && llvm::all_of(valuesOf(node), [](Shape values) {
             llvm::sort(values);
             return llvm::equal(values, llvm::seq<int64_t>(values.size()));
           });
  };
  Node *x = b.choices.percent(50) ? b.existing(isPermutation) : nullptr;
  if (!x) {
    Lanes<Shape> orders =
        inAllLanes(llvm::to_vector<4>(llvm::seq(b.choices.between(0, 5))));
    for (Shape &order : orders)
      b.choices.shuffle(order);
    x = b.givenInts(b.drawType(op.types),
                    b.choices.percent(40) ? orders : inAllLanes(orders[0]));
  }
  b.emit(op.name, x);
}

} // namespace

void assay::addShapeRecipes(Recipes &recipes) {
  recipes.add({"BroadcastArgs", "BroadcastGradientArgs"}, broadcastArgs);
  recipes.add({"BroadcastTo"}, broadcastTo, 2);
  recipes.add({"ConcatOffset"}, concatOffset);
  recipes.add({"ExpandDims"}, expandDims, 2);
  recipes.add({"InvertPermutation"}, invertPermutation);
  recipes.add({"Rank", "Size"}, measure);
  recipes.add({"Reshape"}, reshapeAny, 3);
  recipes.add({"Shape"}, measure, 3);
  recipes.add({"ShapeN"}, shapeN);
  recipes.add({"Squeeze"}, squeeze, 2);
}
