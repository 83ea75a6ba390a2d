#include "lib/dialect/control/ControlOps.h"

#include "lib/dialect/control/NodeRules.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace assay;
using namespace assay::tf_control;

#include "lib/dialect/control/ControlDialect.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "lib/dialect/control/ControlTypes.cpp.inc"
#define GET_OP_CLASSES
#include "lib/dialect/control/ControlOps.cpp.inc"

void ControlDialect::initialize() {
  addTypes<ControlType>();
  addOperations<
#define GET_OP_LIST
#include "lib/dialect/control/ControlOps.cpp.inc"
      >();
  allowUnknownOperations();
}

bool tf_control::isNode(Operation *op) {
  return op->getName().getDialectNamespace() ==
         ControlDialect::getDialectNamespace();
}

static LogicalResult verifyUnregisteredNode(Operation *node) {
  if (llvm::count_if(node->getResultTypes(), llvm::IsaPred<ControlType>) != 1 ||
      !isa<ControlType>(node->getResults().back().getType()))
    return node->emitOpError("needs one control result, in the last place");
  if (failed(verifyControlsLast(node)))
    return failure();
  OperandRange data = dataOperands(node);
  ResultRange results = dataResults(node);
  if (isNamed(node, controlTriggerName) && !(data.empty() && results.empty()))
    return node->emitOpError("takes and gives control edges only");
  if (!isNamed(node, switchNName))
    return success();
  auto index =
      data.size() == 2 ? dyn_cast<TensorType>(data[1].getType()) : nullptr;
  if (!index || !index.getElementType().isSignlessInteger(32) ||
      results.empty())
    return node->emitOpError("needs data, an i32 index, and an output");
  return verifyForwards(node, data[0], results);
}

FailureOr<DenseMap<Operation *, NextIterationSinkOp>>
tf_control::verifyGraph(Block &graph) {
  struct BackEdge {
    Operation *source = nullptr;
    Operation *sink = nullptr;
  };
  llvm::MapVector<std::pair<Attribute, Attribute>, BackEdge> edges;
  for (Operation &op : graph) {
    if (isNode(&op) && !op.isRegistered() &&
        failed(verifyUnregisteredNode(&op)))
      return failure();
    if (!isa<NextIterationSourceOp, NextIterationSinkOp>(op))
      continue;
    // The verifier may not have come this far yet.
    if (failed(isa<NextIterationSinkOp>(op)
                   ? cast<NextIterationSinkOp>(op).verifyInvariantsImpl()
                   : cast<NextIterationSourceOp>(op).verifyInvariantsImpl()))
      return failure();
    BackEdge &edge = edges[{op.getAttr("name"), op.getAttr("id")}];
    Operation *&end = isa<NextIterationSinkOp>(op) ? edge.sink : edge.source;
    if (end)
      return op.emitOpError("repeats the name and id of another; give each "
                            "back edge its own");
    end = &op;
  }

  DenseMap<Operation *, NextIterationSinkOp> sinks;
  for (auto [source, sink] : llvm::make_second_range(edges)) {
    if (!sink)
      return source->emitOpError("has no sink of the same name and id");
    if (!source)
      return sink->emitOpError("has no source of the same name and id");
    if (failed(verifyBackEdge(source, sink, sink->getOperand(0))))
      return failure();
    sinks[source] = cast<NextIterationSinkOp>(sink);
  }
  return sinks;
}

/// The first registered node of a block checks the whole graph. Each of the
/// others looks back only as far as the one before it, so the cost is linear.
static LogicalResult verifyGraphOnce(Operation *node) {
  for (Operation *op = node->getPrevNode(); op; op = op->getPrevNode())
    if (op->isRegistered() && isNode(op))
      return success();
  return node->getBlock() ? LogicalResult(verifyGraph(*node->getBlock()))
                          : success();
}

/// For the nodes whose data results all forward their first operand.
static LogicalResult verifyForwarder(Operation *node) {
  if (failed(verifyForwards(node, node->getOperand(0), dataResults(node))))
    return failure();
  return verifyGraphOnce(node);
}

LogicalResult EnterOp::verify() { return verifyForwarder(*this); }
LogicalResult ExitOp::verify() { return verifyForwarder(*this); }
LogicalResult LoopCondOp::verify() { return verifyForwarder(*this); }
LogicalResult SwitchOp::verify() { return verifyForwarder(*this); }
LogicalResult NextIterationSinkOp::verify() { return verifyGraphOnce(*this); }
LogicalResult NextIterationSourceOp::verify() { return verifyGraphOnce(*this); }

LogicalResult MergeOp::verify() {
  return failure(failed(verifyMerge(*this)) || failed(verifyGraphOnce(*this)));
}

static OperationState renamed(Operation *op, const Twine &name,
                              ValueRange data) {
  OperationState state(op->getLoc(), name.str());
  state.addOperands(data);
  state.addTypes(dataResults(op).getTypes());
  state.addAttributes(op->getAttrs());
  // An unregistered op keeps what was written in `<{}>` apart.
  if (!op->isRegistered())
    state.propertiesAttr = op->getPropertiesAsAttribute();
  for ([[maybe_unused]] Region &region : op->getRegions())
    state.addRegion();
  return state;
}

Operation *tf_control::buildNode(OpBuilder &builder, Operation *op,
                                 ValueRange data, ValueRange controls) {
  StringRef name = op->getName().getStringRef();
  if (name.count('.') == 1)
    name.consume_front("tf.");
  OperationState state = renamed(op, "_tf." + name, data);
  state.addOperands(controls);
  state.addTypes(builder.getType<ControlType>());
  return builder.create(state);
}

std::string tf_control::ordinaryName(Operation *node) {
  StringRef name = node->getName().stripDialect();
  return (Twine(name.contains('.') ? "" : "tf.") + name).str();
}

Operation *tf_control::buildOrdinaryOp(OpBuilder &builder, Operation *node,
                                       ValueRange data) {
  OperationState state = renamed(node, ordinaryName(node), data);
  if (state.name.isRegistered())
    if (auto inherent = dyn_cast_if_present<DictionaryAttr>(
            std::exchange(state.propertiesAttr, nullptr)))
      for (NamedAttribute attribute : inherent)
        state.attributes.set(attribute.getName(), attribute.getValue());
  return builder.create(state);
}
