// Recipes for ops that reorder, repeat or pad a whole tensor.

#include "generators/Recipes.h"
#include "generators/ShapeArithmetic.h"

using namespace assay;

namespace {

/// The permutation that takes the result of a Transpose back to its operand.
std::optional<Shape> undoingPermutation(ProgramBuilder &b, const Node &x) {
  mlir::Operation *op = x.value.getDefiningOp();
  if (!op || op->getName().stripDialect() != "Transpose")
    return std::nullopt;
  Node *earlier = b.existing(
      [&](const Node &node) { return node.value == op->getOperand(1); });
  if (!earlier)
    return std::nullopt;
  Shape inverse(x.rank());
  for (auto [position, axis] : llvm::enumerate(earlier->lanes[0].ints()))
    inverse[axis < 0 ? axis + x.rank() : axis] = position;
  return inverse;
}

void transposeAny(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, b.choices.percent(80) ? 2 : 0);
  Shape permutation = llvm::to_vector<4>(llvm::seq(x->rank()));
  std::optional<Shape> undoing = undoingPermutation(b, *x);
  if (undoing && b.choices.percent(50))
    permutation = *undoing;
  else if (x->rank() >= 2 && b.choices.percent(30))
    std::swap(permutation[x->rank() - 2], permutation.back());
  else if (b.choices.percent(90))
    b.choices.shuffle(permutation);
  if (llvm::is_sorted(permutation) && b.choices.percent(10))
    for (int64_t &axis : permutation)
      axis = spellAxis(b, axis, x->rank());
  b.emit(op.name, {x, b.givenInts(drawIndexType(b), permutation)});
}

void tile(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  Node *model = b.existing([](const Node &node) { return node.rank() > 0; });
  Lanes<Shape> multiples;
  for (int64_t axis = 0; axis < x->rank(); ++axis) {
    Lanes<int64_t> times =
        model && b.choices.percent(15)
            ? sizesAlong(*model, b.choices.below(model->rank()))
            : inAllLanes(b.choices.percent(50) ? 1 : drawSize(b.choices));
    for (unsigned lane = 0; lane < kLanes; ++lane)
      multiples[lane].push_back(times[lane]);
  }
  b.emit(op.name, {x, sizesOperand(b, drawIndexType(b), multiples)});
}

void padConstant(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  unsigned chance = b.choices.oneOf({0, 30, 30, 60, 60}) * 2 /
                    std::max<int64_t>(x->rank(), 2);
  Lanes<Shape> paddings;
  for (int64_t side = 0; side < 2 * x->rank(); ++side) {
    int64_t amount = b.choices.percent(chance) ? b.choices.between(1, 2) : 0;
    Lanes<int64_t> sizes = sizesAlong(*x, side / 2);
    // Up to a fixed size, or by as much as there is.
    bool fill = b.choices.percent(10), twice = b.choices.percent(5);
    for (unsigned lane = 0; lane < kLanes; ++lane)
      paddings[lane].push_back(fill    ? std::ranges::max(sizes) - sizes[lane]
                               : twice ? sizes[lane]
                                       : amount);
  }
  llvm::SmallVector<Node *> operands = {x, pairsOperand(b, paddings)};
  if (op.name == "PadV2")
    operands.push_back(b.operandOfShape(x->dtype(), {}));
  b.emit(op.name, operands);
}

void mirrorPad(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 0, 5);
  bool reflect = b.choices.percent(50);
  Shape paddings;
  for (const Tensor &value : x->lanes)
    reflect &= value.size() > 0;
  for (int64_t side = 0; side < 2 * x->rank(); ++side)
    paddings.push_back(
        b.choices.percent(60)
            ? b.choices.between(0, leastSize(*x, side / 2) - reflect)
            : 0);
  b.emit(op.name, {x, pairsOperand(b, inAllLanes(paddings))},
         b.attr("mode", b.ir.getStringAttr(reflect ? "REFLECT" : "SYMMETRIC")));
}

} // namespace

void assay::addLayoutRecipes(Recipes &recipes) {
  recipes.add({"MirrorPad"}, mirrorPad);
  recipes.add({"Pad", "PadV2"}, padConstant);
  recipes.add({"Tile"}, tile, 2);
  recipes.add({"Transpose"}, transposeAny, 3);
}
