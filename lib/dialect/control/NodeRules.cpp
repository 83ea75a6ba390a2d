#include "lib/dialect/control/NodeRules.h"

#include "lib/dialect/TFTypes.h"
#include "lib/dialect/control/ControlOps.h"
#include "lib/dialect/executor/ExecutorOps.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace assay;

bool assay::isControlType(Type type) {
  return isa<tf_control::ControlType, tf_executor::ControlType>(type);
}

OperandRange assay::dataOperands(Operation *node) {
  OperandRange operands = node->getOperands();
  while (!operands.empty() && isControlType(operands.back().getType()))
    operands = operands.drop_back();
  return operands;
}

OperandRange assay::controlOperands(Operation *node) {
  return node->getOperands().drop_front(dataOperands(node).size());
}

ResultRange assay::dataResults(Operation *node) {
  ResultRange results = node->getResults();
  if (!results.empty() && isControlType(results.back().getType()))
    return results.drop_back();
  return results;
}

LogicalResult assay::verifyControlsLast(Operation *node) {
  for (auto [index, operand] : llvm::enumerate(dataOperands(node)))
    if (isControlType(operand.getType()))
      return node->emitOpError("has control operand #")
             << index << " before a data operand; put control operands last";
  return success();
}

/// TensorFlow's rule, which asks only that the shapes broadcast, and lets a
/// handle's subtypes differ.
static bool canHold(Type output, Type input) {
  if (!isa<TensorType>(input) || !isa<TensorType>(output))
    return input == output;
  auto bare = [](Type type) {
    return tf_type::withSubtypes(tf_type::dropRef(type), {});
  };
  return OpTrait::util::getBroadcastedType(bare(input), bare(output)) !=
         nullptr;
}

static bool isReference(Value value) {
  return isa<tf_type::RefType>(getElementTypeOrSelf(value));
}

LogicalResult assay::verifyForwards(Operation *node, Value input,
                                    ValueRange outputs) {
  for (Value output : outputs)
    if (!canHold(output.getType(), input.getType()) ||
        (isReference(output) && !isReference(input)))
      return node->emitOpError("cannot forward ")
             << input.getType() << " as " << output.getType();
  return success();
}

LogicalResult assay::verifyMerge(Operation *merge) {
  if (failed(verifyControlsLast(merge)))
    return failure();
  if (dataOperands(merge).empty())
    return merge->emitOpError("needs a data operand");
  for (Value input : dataOperands(merge))
    if (failed(verifyForwards(merge, input, merge->getResult(0))))
      return failure();
  return success();
}

LogicalResult assay::verifyBackEdge(Operation *source, Operation *sink,
                                    Value input) {
  Type output = source->getResult(0).getType();
  if (input.getType() == output)
    return success();
  return sink->emitOpError("takes ")
         << input.getType() << ", but its source gives " << output;
}
