// Checks of ops that make, convert, compare or choose values.

#include "lib/dialect/verify/Checks.h"
#include "lib/dialect/verify/Operands.h"

#include "mlir/IR/TypeUtilities.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/BinaryOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/ValueOps.h.inc"

using namespace mlir;

namespace assay::tf::verify {

LogicalResult bitcast(BitcastOp op) {
  TensorType from = op.getInput().getType(), to = op.getType();
  if (!from.hasStaticShape() || !to.hasStaticShape() ||
      !from.getElementType().isIntOrFloat() ||
      !to.getElementType().isIntOrFloat())
    return success();
  // The side with the narrower elements has an extra axis for the parts.
  bool narrows = from.getElementTypeBitWidth() > to.getElementTypeBitWidth();
  TensorType wide = narrows ? from : to, narrow = narrows ? to : from;
  SmallVector<int64_t> shape(wide.getShape());
  if (int64_t parts =
          wide.getElementTypeBitWidth() / narrow.getElementTypeBitWidth();
      parts > 1)
    shape.push_back(parts);
  if (narrow.getShape() != ArrayRef(shape))
    return op.emitOpError("cannot lay out the bits of ")
           << from << " as " << to;
  return success();
}

LogicalResult constant(ConstOp op) {
  if (op.getValue().getType() == op.getType())
    return success();
  auto held = dyn_cast<TensorType>(tf_type::dropRef(op.getValue().getType()));
  auto given = cast<TensorType>(tf_type::dropRef(op.getType()));
  // The shapes need only broadcast with each other.
  SmallVector<int64_t> both;
  if (held &&
      tf_type::areCastCompatible(held.getElementType(),
                                 given.getElementType()) &&
      (!held.hasRank() || !given.hasRank() ||
       OpTrait::util::getBroadcastedShape(held.getShape(), given.getShape(),
                                          both)))
    return success();
  return op.emitOpError("holds ")
         << op.getValue().getType() << ", not " << op.getType();
}

LogicalResult equality(Operation *op, bool mustBroadcast) {
  return mustBroadcast ? OpTrait::impl::verifyCompatibleOperandBroadcast(op)
                       : success();
}

LogicalResult identity(IdentityOp op) {
  if (tf_type::areCastCompatible(tf_type::dropRef(op.getInput().getType()),
                                 op.getType()))
    return success();
  return keepsType(op);
}

LogicalResult oneHot(OneHotOp op) {
  int64_t axis = op.getAxis();
  RankedTensorType indices = declaredType(op.getIndices());
  if (axis < -1 || (indices && axis > indices.getRank()))
    return op.emitOpError("cannot put the new axis at ") << axis;
  auto depth = constantInts(op.getDepth());
  if (depth && depth->front() < 0)
    return op.emitOpError("has the negative depth ") << depth->front();
  return success();
}

LogicalResult select(SelectOp op) {
  Value onTrue = op.getThenValue(), onFalse = op.getElseValue();
  if (!tf_type::areCastCompatible(onTrue.getType(), onFalse.getType()))
    return op.emitOpError("chooses between unlike types ")
           << onTrue.getType() << " and " << onFalse.getType();
  RankedTensorType condition = declaredType(op.getCondition());
  if (!condition || condition.getRank() == 0)
    return success();
  for (RankedTensorType data : {declaredType(onTrue), declaredType(onFalse)}) {
    if (!data || data.getRank() == condition.getRank())
      continue;
    // A vector chooses whole rows.
    if (condition.getRank() != 1 || data.getRank() == 0 ||
        differ(sizeAt(condition, 0), sizeAt(data, 0)))
      return op.emitOpError("cannot choose from ")
             << data << " by " << condition;
  }
  return success();
}

LogicalResult oneSubtype(Operation *op) {
  Type handle = op->getResult(0).getType();
  if (tf_type::getSubtypes(handle).size() != 1)
    return op->emitOpError("needs exactly one subtype in ") << handle;
  return success();
}

} // namespace assay::tf::verify
