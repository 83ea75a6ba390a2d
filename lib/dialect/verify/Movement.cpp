// Checks of ops that slice, gather or reorder a tensor.

#include "lib/dialect/verify/Checks.h"
#include "lib/dialect/verify/Operands.h"

#include "mlir/IR/TypeUtilities.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/MovementOps.h.inc"

using namespace mlir;

namespace assay::tf::verify {

static bool isNegative(int64_t value) { return value < 0; }

/// `values[index]`; unknown if the values are, or if there is no such one.
static int64_t valueAt(const std::optional<SmallVector<int64_t>> &values,
                       size_t index) {
  return values && index < values->size() ? (*values)[index] : unknown;
}

LogicalResult batchToSpace(BatchToSpaceOp op) {
  RankedTensorType input = declaredType(op.getInput()),
                   pairs = declaredType(op.getCrops());
  auto crops = constantInts(op.getCrops());
  if (differ(sizeAt(pairs, 0), 2) || differ(sizeAt(pairs, 1), 2) ||
      (crops && (crops->size() < 4 || llvm::any_of(*crops, isNegative))))
    return op.emitOpError("needs 2x2 crops, none of them negative");

  int64_t block = op.getBlockSize(), area = times(block, block);
  int64_t shape[] = {sizeAt(input, 0), unknown, unknown, sizeAt(input, 3)};
  if (shape[0] != unknown) {
    if (shape[0] % area != 0)
      return op.emitOpError("cannot divide a batch of ")
             << shape[0] << " into whole blocks";
    shape[0] /= area;
  }
  for (int axis : {1, 2}) {
    int64_t uncropped = times(sizeAt(input, axis), block);
    if (uncropped == unknown)
      continue;
    if (crops)
      shape[axis] =
          static_cast<int64_t>(uint64_t(uncropped) - (*crops)[2 * axis - 2] -
                               (*crops)[2 * axis - 1]);
    else if (sizeAt(declaredType(op.getOutput()), axis) > uncropped)
      return op.emitOpError("gives at most ")
             << uncropped << " along axis " << axis;
  }
  return resultShape(op, shape);
}

/// Checks that `pairs` has two numbers for each of the axes in `block`.
static LogicalResult pairPerBlockAxis(Operation *op, TensorType block,
                                      TensorType pairs) {
  if (!block.hasStaticShape() || !pairs.hasStaticShape() ||
      (block.getRank() > 0 &&
       pairs.getShape() == ArrayRef<int64_t>{block.getDimSize(0), 2}))
    return success();
  return op->emitOpError("needs a pair for each size in ")
         << block << ", not " << pairs;
}

LogicalResult batchToSpaceND(BatchToSpaceNDOp op) {
  return pairPerBlockAxis(op, op.getBlockShape().getType(),
                          op.getCrops().getType());
}

LogicalResult spaceToBatchND(SpaceToBatchNDOp op) {
  TensorType input = op.getInput().getType(),
             pairs = op.getPaddings().getType();
  if (failed(pairPerBlockAxis(op, op.getBlockShape().getType(), pairs)))
    return failure();
  int64_t axes = sizeAt(declaredType(op.getBlockShape()), 0);
  if (pairs.hasStaticShape()) {
    if (pairs.getRank() != 2 || pairs.getDimSize(1) != 2)
      return op.emitOpError("needs paddings in pairs, not ") << pairs;
    axes = pairs.getDimSize(0);
  }
  if (axes == unknown)
    return success();
  if (input.hasRank() && input.getRank() <= axes)
    return op.emitOpError("needs a batch axis and ")
           << axes << " more in " << input;

  auto block = constantInts(op.getBlockShape()),
       paddings = constantInts(op.getPaddings());
  if (block && llvm::any_of(*block, [](int64_t size) { return size < 1; }))
    return op.emitOpError("needs block sizes above zero");
  if (paddings && llvm::any_of(*paddings, isNegative))
    return op.emitOpError("has a negative padding");
  if (!input.hasStaticShape() || !block || !paddings)
    return success();
  if (std::ssize(*block) < axes || std::ssize(*paddings) < 2 * axes)
    return op.emitOpError("needs a block size and paddings for each of ")
           << axes << " axes";
  for (int64_t i = 0; i < axes; ++i) {
    uint64_t padded = uint64_t(input.getDimSize(i + 1)) + (*paddings)[2 * i] +
                      (*paddings)[2 * i + 1];
    if (padded % (*block)[i] != 0)
      return op.emitOpError("cannot divide a padded size of ")
             << padded << " into blocks of " << (*block)[i];
  }
  return success();
}

LogicalResult gatherV2(GatherV2Op op) {
  int64_t batchAxes = op.getBatchDims();
  if (RankedTensorType indices = declaredType(op.getIndices())) {
    if (batchAxes < -indices.getRank() || batchAxes > indices.getRank())
      return op.emitOpError("has no ")
             << batchAxes << " batch axes in " << indices;
    if (batchAxes < 0)
      batchAxes += indices.getRank();
  }
  int64_t axis = valueAt(constantInts(op.getAxis()), 0);
  if (axis == unknown)
    return success();
  if (RankedTensorType params = declaredType(op.getParams())) {
    if (failed(axisWithin(op, axis, params.getRank())))
      return failure();
    if (axis < 0)
      axis += params.getRank();
  }
  if (axis >= 0 && axis < batchAxes)
    return op.emitOpError("cannot gather along the batch axis ") << axis;
  return success();
}

/// Checks that the first operand and the result may have `rank` axes.
static LogicalResult keepsRank(Operation *op, int64_t rank) {
  RankedTensorType input = declaredType(op->getOperand(0));
  if (!input)
    return success();
  if (differ(rank, input.getRank()))
    return op->emitOpError("needs one number for each axis of ")
           << input << ", not " << rank;
  return resultRank(op, 0, input.getRank());
}

LogicalResult slice(SliceOp op) {
  if (getElementTypeOrSelf(op.getInput()) != op.getType().getElementType())
    return op.emitOpError("cannot change the element type");
  int64_t rank = sizeAt(knownType(op.getBegin()), 0),
          sizeCount = sizeAt(knownType(op.getSize()), 0);
  if (rank == unknown || sizeCount == unknown)
    return success();
  if (rank != sizeCount)
    return op.emitOpError("needs as many sizes as beginnings");
  if (failed(keepsRank(op, rank)))
    return failure();

  auto begins = constantInts(op.getBegin()), sizes = constantInts(op.getSize());
  for (int64_t axis = 0; axis < rank && (begins || sizes); ++axis) {
    int64_t whole = sizeAt(declaredType(op.getInput()), axis);
    int64_t begin = begins ? (*begins)[axis] : 0,
            size = sizes ? (*sizes)[axis] : 0;
    if (begin < 0 || (whole != unknown && size != -1 && size > whole - begin))
      return op.emitOpError("reaches outside axis ") << axis;
    // A -1 on an axis of unknown size stays, and so matches no static size.
    if (size == -1 && whole != unknown)
      size = whole - begin;
    if (begins && sizes &&
        differ(size, sizeAt(declaredType(op.getOutput()), axis)))
      return op.emitOpError("takes ")
             << size << " along axis " << axis << ", unlike " << op.getType();
  }
  return success();
}

LogicalResult stridedSlice(StridedSliceOp op) {
  // Each entry has a bit in the 32-bit masks.
  constexpr int64_t mostEntries = 31;
  int64_t entries = unknown;
  for (Value vector : op->getOperands().drop_front()) {
    RankedTensorType type = declaredType(vector);
    if (!type || !type.hasStaticShape())
      type = knownType(vector);
    if (!type || !type.hasStaticShape())
      continue;
    if (type.getRank() != 1 || differ(entries, type.getDimSize(0)) ||
        type.getDimSize(0) > mostEntries)
      return op.emitOpError("needs vectors of one length, at most ")
             << mostEntries << ", unlike " << type;
    entries = type.getDimSize(0);
  }
  auto strides = constantInts(op.getStrides());
  if (strides && llvm::is_contained(*strides, 0))
    return op.emitOpError("has a stride of zero");
  if (llvm::popcount(static_cast<uint32_t>(op.getEllipsisMask())) > 1)
    return op.emitOpError("has more than one ellipsis");
  return success();
}

LogicalResult tensorScatterUpdate(TensorScatterUpdateOp op) {
  RankedTensorType tensor = declaredType(op.getTensor()),
                   indices = declaredType(op.getIndices());
  if (tensor && indices &&
      sizeAt(indices, indices.getRank() - 1) > tensor.getRank())
    return op.emitOpError("has more coordinates in ")
           << indices << " than axes in " << tensor;
  return success();
}

LogicalResult tile(TileOp op) {
  if (failed(keepsRank(op, sizeAt(declaredType(op.getMultiples()), 0))))
    return failure();
  RankedTensorType input = declaredType(op.getInput());
  auto multiples = constantInts(op.getMultiples());
  if (!input || !op.getType().hasRank() || !multiples)
    return success();
  SmallVector<int64_t> shape;
  for (auto [axis, size] : llvm::enumerate(input.getShape())) {
    if (valueAt(multiples, axis) < 0)
      return op.emitOpError("needs a multiple of zero or more for axis ")
             << axis;
    shape.push_back(times(size, (*multiples)[axis]));
  }
  return resultShape(op, shape);
}

LogicalResult transpose(TransposeOp op) {
  RankedTensorType input = declaredType(op.getX());
  if (!input || !op.getType().hasRank())
    return success();
  int64_t length = sizeAt(declaredType(op.getPerm()), 0),
          rank = input.getRank();
  if (failed(keepsRank(op, length)))
    return failure();
  auto permutation = constantInts(op.getPerm());
  if (length == unknown || !permutation)
    return success();
  SmallVector<int64_t> shape;
  for (int64_t axis : *permutation) {
    if (failed(axisWithin(op, axis, rank)))
      return failure();
    shape.push_back(input.getDimSize((axis + rank) % rank));
  }
  shape.resize(rank, unknown);
  return resultShape(op, shape);
}

} // namespace assay::tf::verify
