// Recipes for ops that join tensors along an axis, or split one.

#include "generators/Recipes.h"
#include "generators/ShapeArithmetic.h"

#include <numeric>

using namespace assay;

namespace {

using Nodes = llvm::SmallVector<Node *>;

/// Often all the results of the op that gave `x`, or of others like it, since
/// joining may undo a split or be moved past what made the parts.
Nodes drawKin(ProgramBuilder &b, Node *x) {
  mlir::Operation *producer = x->value.getDefiningOp();
  if (!producer || producer->getNumResults() < 2 || b.choices.percent(35))
    return {x};
  Nodes parts;
  for (mlir::Value result : producer->getResults())
    if (Node *part = b.existing([&](const Node &node) {
          return node.value == result && node.dtype() == x->dtype() &&
                 node.rank() == x->rank();
        }))
      parts.push_back(part);
  return parts.empty() ? Nodes{x} : parts;
}

/// Adds parts until there are `count`, if `parts` is a lone one.
void addParts(ProgramBuilder &b, Nodes &parts, size_t count,
              llvm::function_ref<Lanes<Shape>()> drawShapes) {
  bool alone = parts.size() == 1;
  while (alone && parts.size() < count)
    parts.push_back(b.choices.percent(15)
                        ? parts[0]
                        : b.operand(parts[0]->dtype(), drawShapes()));
  if (b.choices.percent(alone ? 50 : 20))
    b.choices.shuffle(parts);
}

void concatenate(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 1);
  int64_t axis = b.choices.below(x->rank());
  Nodes parts = drawKin(b, x);
  addParts(b, parts, b.choices.oneOf({2, 2, 2, 3, 3, 4}), [&] {
    int64_t size = b.choices.percent(10) ? 0 : drawSize(b.choices);
    bool same = b.choices.percent(35),
         vary = b.choices.percent(b.style.varySize);
    return changedShapes(*x, [&](Shape &shape, unsigned) {
      if (!same)
        shape[axis] = vary ? b.choices.between(0, 3) : size;
    });
  });
  bool axisFirst = op.name == "Concat";
  parts.insert(axisFirst ? parts.begin() : parts.end(),
               axisOperand(b, axisFirst ? DType::I32 : drawIndexType(b), axis,
                           x->rank()));
  b.emit(op.name, parts);
}

void pack(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 0, 5);
  Nodes parts = drawKin(b, x);
  addParts(b, parts, b.choices.oneOf({1, 2, 2, 2, 3, 4}),
           [&] { return x->shapes(); });
  int64_t rank = x->rank() + 1;
  b.emit(op.name, parts,
         intAttr(b, "axis", spellAxis(b, b.choices.below(rank), rank)));
}

llvm::SmallVector<DType> resultsLike(const Node &x, int64_t count) {
  return llvm::SmallVector<DType>(count, x.dtype());
}

void split(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 1);
  int64_t axis = b.choices.below(x->rank()), common = 0;
  for (int64_t size : sizesAlong(*x, axis))
    common = std::gcd(common, size);
  int64_t count = b.choices.oneOf({1, 2, 2, 2, 3, 4});
  if (common % count != 0 && common > 1 && common <= 4)
    count = common;
  if (common % count != 0)
    x = b.operand(x->dtype(), changedShapes(*x, [&](Shape &shape, unsigned) {
                    shape[axis] *= count;
                  }));
  b.emit(op.name, {axisOperand(b, DType::I32, axis, x->rank()), x}, {},
         resultsLike(*x, count));
}

void splitV(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 1);
  int64_t axis = b.choices.below(x->rank());
  int64_t count = b.choices.oneOf({1, 2, 2, 2, 3, 4}), used = 0;
  Shape fixed;
  for (int64_t i = 1; i < count; ++i)
    used +=
        fixed.emplace_back(b.choices.between(0, leastSize(*x, axis) - used));
  int64_t place = b.choices.below(count);
  bool infer = count > 1 && b.choices.percent(50);
  Lanes<Shape> sizes = perLane([&](unsigned lane) {
    Shape all = fixed;
    all.insert(all.begin() + place, infer ? -1 : x->shape(lane)[axis] - used);
    return all;
  });
  b.emit(op.name,
         {x, sizesOperand(b, drawIndexType(b), sizes),
          axisOperand(b, DType::I32, axis, x->rank())},
         {}, resultsLike(*x, count));
}

void unpack(ProgramBuilder &b, const OpInfo &op) {
  constexpr int64_t kMaxResults = 6;
  Node *x = b.operand(op.types, 1);
  int64_t axis = b.choices.below(x->rank()), count = x->shape()[axis];
  if (!x->isFixed(axis) || count == 0 || count > kMaxResults) {
    count = b.choices.between(1, 3);
    x = b.operand(x->dtype(), changedShapes(*x, [&](Shape &shape, unsigned) {
                    shape[axis] = count;
                  }));
  }
  b.emit(op.name, x, intAttr(b, "axis", spellAxis(b, axis, x->rank())),
         resultsLike(*x, count));
}

} // namespace

void assay::addJoiningRecipes(Recipes &recipes) {
  recipes.add({"Concat"}, concatenate);
  recipes.add({"ConcatV2"}, concatenate, 3);
  recipes.add({"Pack"}, pack, 3);
  recipes.add({"Split"}, split);
  recipes.add({"SplitV"}, splitV);
  recipes.add({"Unpack"}, unpack, 2);
}
