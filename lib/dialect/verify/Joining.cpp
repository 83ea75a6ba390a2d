// Checks of ops that join tensors or split one.

#include "lib/dialect/verify/Checks.h"
#include "lib/dialect/verify/Operands.h"

#include "mlir/IR/TypeUtilities.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/MovementOps.h.inc"

using namespace mlir;

namespace assay::tf::verify {

/// Checks that `values` have one rank, and differ along at most `freeAxes`.
static LogicalResult alike(Operation *op, ValueRange values, size_t freeAxes) {
  std::optional<SmallVector<int64_t>> common;
  llvm::SmallDenseSet<int64_t> differing;
  for (Value value : values) {
    RankedTensorType type = declaredType(value);
    if (!type)
      continue;
    if (!common)
      common.emplace(type.getShape());
    for (auto [axis, size] : llvm::enumerate(*common)) {
      if (differ(size, sizeAt(type, axis)))
        differing.insert(axis);
      size = std::max(size, sizeAt(type, axis));
    }
    if (common->size() != type.getShape().size() || differing.size() > freeAxes)
      return op->emitOpError("cannot join ")
             << type << " to the operands before it";
  }
  return success();
}

LogicalResult concat(Operation *op, ValueRange values) {
  return alike(op, values, 1);
}

LogicalResult pack(PackOp op) {
  if (failed(alike(op, op.getValues(), 0)))
    return failure();
  for (Value value : op.getValues())
    if (RankedTensorType type = declaredType(value))
      return axisWithin(op, op.getAxis(), type.getRank() + 1);
  return success();
}

/// Finds the shape of the items that `op` places, if an operand tells it.
static LogicalResult findItemShape(DynamicStitchOp op,
                                   std::optional<SmallVector<int64_t>> &item) {
  for (auto [indices, data] : llvm::zip(op.getIndices(), op.getData())) {
    RankedTensorType outer = declaredType(indices), whole = declaredType(data);
    if (!outer || !whole)
      continue;
    if (failed(verifyCompatibleShape(
            outer.getShape(), whole.getShape().take_front(outer.getRank()))))
      return op.emitOpError("cannot place ") << whole << " by " << outer;
    ArrayRef<int64_t> inner = whole.getShape().drop_front(outer.getRank());
    if (!item)
      item.emplace(inner);
    if (failed(verifyCompatibleShape(inner, *item)))
      return op.emitOpError("needs items of one shape, unlike those of ")
             << whole;
    for (auto [size, other] : llvm::zip(*item, inner))
      size = std::max(size, other);
  }
  return success();
}

LogicalResult dynamicStitch(DynamicStitchOp op) {
  if (op.getIndices().empty())
    return op.emitOpError("needs indices and data");
  if (op.getType().hasRank() && op.getType().getRank() == 0)
    return op.emitOpError("cannot give a scalar");
  std::optional<SmallVector<int64_t>> shape;
  if (failed(findItemShape(op, shape)))
    return failure();

  SmallVector<int64_t> places;
  bool allKnown = true;
  for (Value indices : op.getIndices()) {
    auto known = constantInts(indices);
    allKnown &= known.has_value();
    if (known)
      places.append(*known);
  }
  llvm::sort(places);
  places.erase(llvm::unique(places), places.end());
  if (!places.empty() && places.front() < 0)
    return op.emitOpError("has the negative index ") << places.front();
  if (!allKnown)
    return success();
  int64_t count = places.size();
  if (count > 0 && places.back() != count - 1)
    return op.emitOpError("leaves a gap below index ") << places.back();
  if (!shape)
    return success();
  shape->insert(shape->begin(), count);
  return resultShape(op, *shape);
}

/// The size of `input` along the axis that is to be split.
static FailureOr<int64_t> sizeToSplit(Operation *op, Value input, Value axis) {
  if (RankedTensorType type = declaredType(axis); type && type.getRank() != 0)
    return op->emitOpError("needs a scalar axis, not ") << type;
  RankedTensorType type = declaredType(input);
  if (!type)
    return unknown;
  int64_t rank = type.getRank();
  if (rank == 0)
    return op->emitOpError("cannot split a scalar");
  auto known = constantInts(axis);
  if (!known || known->empty())
    return unknown;
  if (failed(axisWithin(op, known->front(), rank)))
    return failure();
  return type.getDimSize((known->front() + rank) % rank);
}

LogicalResult split(SplitOp op) {
  FailureOr<int64_t> size = sizeToSplit(op, op.getValue(), op.getSplitDim());
  if (failed(size) || *size == unknown)
    return size;
  int64_t parts = op.getNumResults();
  if (parts == 0 || *size % parts != 0)
    return op.emitOpError("cannot split ")
           << *size << " into " << parts << " equal parts";
  return success();
}

LogicalResult splitV(SplitVOp op) {
  RankedTensorType sizes = declaredType(op.getSizeSplits());
  if (!sizes)
    return success();
  if (sizes.getRank() != 1 || differ(sizeAt(sizes, 0), op.getNumResults()))
    return op.emitOpError("needs a size for each result, not ") << sizes;
  FailureOr<int64_t> size = sizeToSplit(op, op.getValue(), op.getSplitDim());
  auto parts = constantInts(op.getSizeSplits());
  if (failed(size) || *size == unknown || !parts)
    return size;
  int64_t wildcards = llvm::count(*parts, -1);
  // Unsigned, since huge sizes may wrap.
  auto total = static_cast<int64_t>(llvm::sum_of(*parts, uint64_t(wildcards)));
  if (wildcards > 1 || (wildcards ? total > *size : total != *size))
    return op.emitOpError(
               "needs sizes, at most one of them -1, that add up to ")
           << *size;
  return success();
}

LogicalResult unpack(UnpackOp op) {
  RankedTensorType input = declaredType(op.getValue());
  if (!input)
    return success();
  int64_t axis = op.getAxis(), rank = input.getRank();
  if (failed(axisWithin(op, axis, rank)))
    return failure();
  int64_t size = input.getDimSize((axis + rank) % rank);
  if (differ(size, op.getNumResults()))
    return op.emitOpError("needs ") << size << " results";
  return success();
}

} // namespace assay::tf::verify
