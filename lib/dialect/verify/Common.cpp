// Checks that ops of many families share.

#include "lib/dialect/verify/Checks.h"
#include "lib/dialect/verify/Operands.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::tf::verify {

static LogicalResult rankWithin(Operation *op, RankedTensorType type,
                                StringRef role, unsigned index, int64_t least,
                                int64_t most) {
  if (!type || (least <= type.getRank() && type.getRank() <= most))
    return success();
  bool tooLow = type.getRank() < least;
  return op->emitOpError() << "needs " << role << " #" << index << " of rank "
                           << (tooLow ? least : most)
                           << (least == most ? ""
                               : tooLow      ? " or more"
                                             : " or less")
                           << ", not " << type;
}

LogicalResult rank(Operation *op, unsigned operand, int64_t rank) {
  return rankWithin(op, knownType(op->getOperand(operand)), "operand", operand,
                    rank, rank);
}

LogicalResult minRank(Operation *op, unsigned operand, int64_t rank) {
  return rankWithin(op, knownType(op->getOperand(operand)), "operand", operand,
                    rank, INT64_MAX);
}

LogicalResult maxRank(Operation *op, unsigned operand, int64_t rank) {
  return rankWithin(op, knownType(op->getOperand(operand)), "operand", operand,
                    0, rank);
}

LogicalResult declaredRank(Operation *op, unsigned operand, int64_t rank) {
  return rankWithin(op, declaredType(op->getOperand(operand)), "operand",
                    operand, rank, rank);
}

LogicalResult resultRank(Operation *op, unsigned result, int64_t rank) {
  return rankWithin(op, declaredType(op->getResult(result)), "result", result,
                    rank, rank);
}

LogicalResult sameElements(Operation *op) {
  Type element = tf_type::dropRef(getElementTypeOrSelf(op->getResult(0)));
  for (Value operand : op->getOperands())
    if (tf_type::dropRef(getElementTypeOrSelf(operand)) != element)
      return op->emitOpError("needs one element type throughout, not ")
             << getElementTypeOrSelf(operand) << " and " << element;
  return success();
}

LogicalResult keepsType(Operation *op) {
  Type from = op->getOperand(0).getType(), to = op->getResult(0).getType();
  if (tf_type::areCastCompatible(from, to))
    return success();
  return op->emitOpError("cannot turn ") << from << " into " << to;
}

} // namespace assay::tf::verify
