// Ops that move blocks of space into the batch or the depth, and back.

#include "oracles/semantics/Movement.h"
#include "oracles/semantics/OpRegistry.h"

using namespace assay;

namespace {

/// Views `x` as `split`, permutes that, and views the outcome as `shape`.
Expr shuffle(const Expr &x, Dims split, Dims permutation, Dims shape) {
  if (x.size() == 0)
    return emptyLike(x, shape);
  return reshape(permute(reshape(x, split), permutation), shape);
}

/// The side of the square blocks of a batch of images.
int64_t imageBlock(const OpContext &op) {
  int64_t block = op.intAttr("block_size");
  require(block > 1 && block <= INT32_MAX, "the block size is out of range");
  if (op.stringAttr("data_format", "NHWC") != "NHWC")
    stop(Stop::NoKernel, "the CPU kernel takes only NHWC");
  require(op[0].rank() == 4, "the input must have four dimensions");
  return block;
}

Expr depthToSpace(const OpContext &op) {
  Expr x = op[0];
  int64_t block = imageBlock(op);
  require(block * block <= INT32_MAX, "the block size is out of range");
  require(x.dim(3) % (block * block) == 0, "the blocks do not fill the depth");
  int64_t depth = x.dim(3) / (block * block);
  return shuffle(x, {x.dim(0), x.dim(1), x.dim(2), block, block, depth},
                 {0, 1, 3, 2, 4, 5},
                 {x.dim(0), multiplySizes(x.dim(1), block),
                  multiplySizes(x.dim(2), block), depth});
}

Expr spaceToDepth(const OpContext &op) {
  Expr x = op[0];
  int64_t block = imageBlock(op);
  require(x.dim(1) % block == 0 && x.dim(2) % block == 0,
          "the blocks do not fill the image");
  int64_t height = x.dim(1) / block, width = x.dim(2) / block;
  return shuffle(
      x, {x.dim(0), height, block, width, block, x.dim(3)}, {0, 1, 3, 2, 4, 5},
      {x.dim(0), height, width, multiplySizes(x.dim(3), block * block)});
}

/// The paddings or crops of every axis of `x`, given those of its blocked axes.
Shape marginsOf(const Tensor &x, Dims blocks, const Tensor &operand) {
  constexpr int64_t kMaxBlockedAxes = 4;
  int64_t axes = blocks.size();
  require(axes < x.rank(), "there are more blocks than axes after the batch");
  Shape margins = indexPairs(operand, axes, "the paddings or crops"), changed;
  for (int64_t i = 0; i < axes; ++i) {
    require(blocks[i] > 0, "a block size is not positive");
    if (blocks[i] != 1 || margins[2 * i] != 0 || margins[2 * i + 1] != 0)
      changed.push_back(i);
  }
  require(changed.empty() || changed.back() - changed.front() < kMaxBlockedAxes,
          "too many axes are blocked");
  margins.insert(margins.begin(), 2, 0);
  margins.resize(2 * x.rank());
  return margins;
}

Expr spaceToBatch(const OpContext &op) {
  Shape blocks = indexVector(op[1], "the block shape");
  Expr x = pad(op[0], marginsOf(op[0], blocks, op[2]), op[0].constant(0));
  int64_t axes = blocks.size();
  Shape shape(x.shape()), split = {x.dim(0)}, within, across = {0};
  for (int64_t i = 0; i < axes; ++i) {
    require(shape[i + 1] % blocks[i] == 0, "the blocks do not fill an axis");
    shape[i + 1] /= blocks[i];
    across.push_back(2 * i + 1);
    within.push_back(2 * i + 2);
    split.append({shape[i + 1], blocks[i]});
  }
  shape[0] = multiplySizes(shape[0], elementCount(blocks));
  split.push_back(elementCount(x.shape().drop_front(axes + 1)));
  return shuffle(x, split, joinShapes({within, across, 2 * axes + 1}), shape);
}

Expr batchToSpace(const Expr &x, Dims blocks, const Tensor &cropsOperand) {
  auto negatives = llvm::count_if(blocks, [](int64_t b) { return b < 0; });
  if (negatives > 0 && negatives % 2 == 0)
    stop(Stop::Undefined, "the kernel lets pairs of negative blocks through");
  Shape crops = marginsOf(x, blocks, cropsOperand);
  int64_t axes = blocks.size();
  require(x.dim(0) % elementCount(blocks) == 0,
          "the blocks do not fill the batch");
  Shape shape = withSize(x.shape(), 0, x.dim(0) / elementCount(blocks));
  Shape split = joinShapes({blocks, Dims(shape).take_front(axes + 1),
                            elementCount(x.shape().drop_front(axes + 1))});
  Shape permutation = {axes};
  for (int64_t i = 0; i < axes; ++i) {
    shape[i + 1] = multiplySizes(shape[i + 1], blocks[i]);
    permutation.append({axes + 1 + i, i});
  }
  permutation.push_back(2 * axes + 1);
  Shape begin, sizes;
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    begin.push_back(crops[2 * axis]);
    sizes.push_back(shape[axis] - addSizes(begin[axis], crops[2 * axis + 1]));
    require(sizes[axis] >= 0, "the crops are larger than an axis");
  }
  return slice(shuffle(x, split, permutation, shape), begin, sizes);
}

} // namespace

void assay::registerBlockOps(OpRegistry &ops) {
  ops.add("BatchToSpace", kReals, [](const OpContext &op) {
    return batchToSpace(op[0], Shape(2, imageBlock(op)), op[1]);
  });
  ops.add("BatchToSpaceND", kReals, [](const OpContext &op) {
    return batchToSpace(op[0], indexVector(op[1], "the block shape"), op[2]);
  });
  ops.add("DepthToSpace", kPlain, depthToSpace);
  ops.add("SpaceToBatchND", kReals, spaceToBatch);
  ops.add("SpaceToDepth", kPlain, spaceToDepth);
}
