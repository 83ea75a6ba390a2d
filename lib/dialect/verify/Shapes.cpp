// Checks of ops that read, compute with or change shapes.

#include "lib/dialect/verify/Checks.h"
#include "lib/dialect/verify/Operands.h"

#include "mlir/IR/TypeUtilities.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/ShapeOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/StateOps.h.inc"

using namespace mlir;

namespace assay::tf::verify {

LogicalResult broadcastGradientArgs(BroadcastGradientArgsOp op) {
  auto left = constantInts(op.getS0()), right = constantInts(op.getS1());
  if (!left || !right)
    return success();
  SmallVector<int64_t> both;
  if (!OpTrait::util::getBroadcastedShape(*left, *right, both))
    return op.emitOpError("is given shapes that do not broadcast");
  for (auto [shape, result] :
       {std::pair(ArrayRef(*left), op.getR0()), {*right, op.getR1()}}) {
    int64_t reduced = *left == *right
                          ? 0
                          : both.size() - shape.size() + llvm::count(shape, 1);
    if (differ(sizeAt(declaredType(result), 0), reduced))
      return op.emitOpError("finds ")
             << reduced << " axes to reduce, which do not fill "
             << result.getType();
  }
  return success();
}

LogicalResult concatOffset(ConcatOffsetOp op) {
  if (op.getShape().size() < 2 || op.getShape().size() != op.getNumResults())
    return op.emitOpError("needs two or more shapes, and a result for each");
  int64_t length = unknown;
  for (auto [shape, offset] : llvm::zip(op.getShape(), op.getOffset())) {
    if (failed(verifyCompatibleShape(shape.getType(), offset.getType())))
      return op.emitOpError("cannot give ")
             << offset.getType() << " for " << shape.getType();
    RankedTensorType type = declaredType(shape);
    if (type && (type.getRank() != 1 || differ(length, sizeAt(type, 0))))
      return op.emitOpError("needs vectors of one length, unlike ") << type;
    length = std::max(length, sizeAt(type, 0));
  }
  return success();
}

/// The product of the sizes above zero.
static int64_t volumeOf(ArrayRef<int64_t> shape) {
  int64_t volume = 1;
  for (int64_t size : shape)
    volume = times(volume, std::max<int64_t>(size, 1));
  return volume;
}

/// Replaces the -1 in `shape`, if there is one, by the size that it stands for.
static LogicalResult resolveWildcard(ReshapeOp op,
                                     MutableArrayRef<int64_t> shape) {
  llvm::replace(shape, int64_t{-1}, unknown);
  if (llvm::count(shape, unknown) > 1 || llvm::any_of(shape, [](int64_t size) {
        return size < 0 && size != unknown;
      }))
    return op.emitOpError("takes no negative size but a single -1");
  TensorType input = op.getTensor().getType();
  int64_t *wildcard = llvm::find(shape, unknown);
  if (wildcard == shape.end() || !input.hasStaticShape())
    return success();
  int64_t total = volumeOf(input.getShape()), rest = volumeOf(shape);
  if (total == unknown || rest == unknown)
    return success();
  if (!llvm::is_contained(input.getShape(), 0)) {
    if (total % rest != 0)
      return op.emitOpError("cannot divide ")
             << total << " elements by " << rest;
  } else if (!llvm::is_contained(shape, 0)) {
    total = 0;
  }
  *wildcard = total / rest;
  return success();
}

LogicalResult reshape(ReshapeOp op) {
  TensorType input = op.getTensor().getType(), output = op.getType();
  RankedTensorType sizes = declaredType(op.getShape());
  auto shape = sizes ? constantInts(op.getShape()) : std::nullopt;
  if (shape && failed(resolveWildcard(op, *shape)))
    return failure();
  if (!output.hasRank())
    return success();
  if (!tf_type::areCastCompatible(input.getElementType(),
                                  output.getElementType()) ||
      (input.hasStaticShape() && output.hasStaticShape() &&
       input.getNumElements() != output.getNumElements()))
    return op.emitOpError("cannot rearrange ") << input << " as " << output;
  if (shape)
    return resultShape(op, *shape);
  int64_t rank = sizeAt(sizes, 0);
  return rank == unknown ? success() : resultRank(op, 0, rank);
}

static LogicalResult holdsShapeOf(Operation *op, Value result, Type subject) {
  RankedTensorType vector = declaredType(result);
  if (!vector)
    return success();
  auto ranked = dyn_cast_if_present<RankedTensorType>(subject);
  // For a scalar, any length passes.
  int64_t length = ranked && ranked.getRank() > 0 ? ranked.getRank() : unknown;
  if (vector.getRank() != 1 || !isa<IntegerType>(vector.getElementType()) ||
      differ(sizeAt(vector, 0), length))
    return op->emitOpError("gives a vector with an integer for each axis, not ")
           << vector;
  return success();
}

LogicalResult shapes(Operation *op) {
  if (op->getNumOperands() != op->getNumResults())
    return op->emitOpError("needs a result for each operand");
  for (auto [input, result] : llvm::zip(op->getOperands(), op->getResults()))
    if (failed(holdsShapeOf(op, result, input.getType())))
      return failure();
  return success();
}

LogicalResult squeeze(SqueezeOp op) {
  RankedTensorType input = declaredType(op.getInput());
  if (!input || !op.getSqueezeDimsAttr())
    return success();
  for (auto axis : op.getSqueezeDims().getAsRange<IntegerAttr>())
    if (failed(axisWithin(op, axis.getInt(), input.getRank())))
      return failure();
  return success();
}

LogicalResult variableShape(VariableShapeOp op) {
  TensorType handle = op.getInput().getType();
  ArrayRef<TensorType> subtypes = tf_type::getSubtypes(handle);
  if (subtypes.size() > 1 ||
      (handle.hasStaticShape() && handle.getNumElements() != 1))
    return op.emitOpError("needs one handle of one variable, not ") << handle;
  return holdsShapeOf(op, op.getOutput(),
                      subtypes.empty() ? TensorType() : subtypes.front());
}

} // namespace assay::tf::verify
