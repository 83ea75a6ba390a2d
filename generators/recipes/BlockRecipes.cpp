// Recipes for ops that move blocks of space into the batch or the depth.

#include "generators/Recipes.h"
#include "generators/ShapeArithmetic.h"

using namespace assay;

namespace {

/// `x` if each leading axis is a multiple of its factor, and else a value of
/// about its size that is.
Node *withMultiples(ProgramBuilder &b, Node *x, Dims factors) {
  Lanes<Shape> shapes = changedShapes(*x, [&](Shape &shape, unsigned) {
    for (auto [factor, size] : llvm::zip_first(factors, shape))
      size = llvm::alignTo(size, factor);
  });
  return shapes == x->shapes() ? x : b.operand(x->dtype(), shapes);
}

void shuffleDepth(ProgramBuilder &b, const OpInfo &op) {
  int64_t block = b.choices.oneOf({2, 2, 2, 3});
  Node *x =
      withMultiples(b, b.operand(op.types, 4, 4),
                    op.name == "DepthToSpace" ? Shape{1, 1, 1, block * block}
                                              : Shape{1, block, block});
  b.emit(op.name, x,
         {intAttr(b, "block_size", block),
          b.attr("data_format", b.ir.getStringAttr("NHWC"))});
}

Shape drawBlocks(ProgramBuilder &b, const Node &x) {
  Shape blocks(b.choices.between(1, std::min<int64_t>(x.rank() - 1, 4)));
  for (int64_t &block : blocks)
    block = blocks.size() > 2 ? b.choices.oneOf({1, 1, 2})
                              : b.choices.oneOf({1, 2, 2, 3});
  return blocks;
}

void spaceToBatch(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 2);
  Shape blocks = drawBlocks(b, *x);
  Lanes<Shape> paddings;
  for (auto [i, block] : llvm::enumerate(blocks)) {
    int64_t before = b.choices.oneOf({0, 0, 1, 2});
    int64_t extra = b.choices.percent(15) ? block : 0;
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      int64_t size = before + x->shape(lane)[i + 1];
      paddings[lane].append({before, (block - size % block) % block + extra});
    }
  }
  b.emit(op.name,
         {x, b.givenInts(drawIndexType(b), blocks), pairsOperand(b, paddings)});
}

Node *drawCrops(ProgramBuilder &b, const Node &x, Dims blocks) {
  Shape crops;
  for (auto [i, block] : llvm::enumerate(blocks)) {
    int64_t left = leastSize(x, i + 1) * block;
    for (int side = 0; side < 2; ++side)
      left -= crops.emplace_back(
          std::min<int64_t>(left, b.choices.oneOf({0, 0, 0, 1, 1, 2})));
  }
  return pairsOperand(b, inAllLanes(crops));
}

void batchToSpaceND(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 2);
  Shape blocks = drawBlocks(b, *x);
  x = withMultiples(b, x, elementCount(blocks));
  b.emit(op.name,
         {x, b.givenInts(drawIndexType(b), blocks), drawCrops(b, *x, blocks)});
}

void batchToSpace(ProgramBuilder &b, const OpInfo &op) {
  int64_t block = b.choices.oneOf({2, 2, 2, 3});
  Node *x = withMultiples(b, b.operand(op.types, 4, 4), block * block);
  b.emit(op.name, {x, drawCrops(b, *x, {block, block})},
         intAttr(b, "block_size", block));
}

} // namespace

void assay::addBlockRecipes(Recipes &recipes) {
  recipes.add({"BatchToSpace"}, batchToSpace);
  recipes.add({"BatchToSpaceND"}, batchToSpaceND);
  recipes.add({"DepthToSpace", "SpaceToDepth"}, shuffleDepth);
  recipes.add({"SpaceToBatchND"}, spaceToBatch);
}
