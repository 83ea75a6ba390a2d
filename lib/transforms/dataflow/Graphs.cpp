#include "lib/transforms/dataflow/Graphs.h"

using namespace mlir;
using namespace assay;

bool dataflow::isControlGraph(func::FuncOp function) {
  return llvm::any_of(function.getOps(),
                      [](Operation &op) { return tf_control::isNode(&op); });
}

FailureOr<DenseMap<Operation *, tf_control::NextIterationSinkOp>>
dataflow::pairBackEdges(func::FuncOp function) {
  if (!function.getBody().hasOneBlock())
    return function.emitOpError("has several blocks, but a graph is one block");
  if (llvm::any_of(function.getArgumentTypes(), isControlType) ||
      llvm::any_of(function.getResultTypes(), isControlType))
    return function.emitOpError("has a control edge in its signature; keep "
                                "control edges inside the graph");
  for (auto source : function.getOps<tf_control::NextIterationSourceOp>())
    if (!source.getControlInputs().empty())
      return source.emitOpError("has control operands, which TensorFlow's back "
                                "edges take at the sink; move them there");
  for (Operation &op : function.front())
    for (Value edge : op.getResults())
      if (isa<tf_control::ControlType>(edge.getType()))
        for (Operation *user : edge.getUsers())
          if (!tf_control::isNode(&op) || !tf_control::isNode(user) ||
              user->getBlock() != op.getBlock())
            return user->emitOpError(
                "has a control edge that does not join two _tf nodes of one "
                "graph; spell both ends as _tf ops, or drop the edge");
  return tf_control::verifyGraph(function.front());
}

SmallVector<func::FuncOp> dataflow::definedFunctions(Operation *module) {
  SmallVector<func::FuncOp> functions;
  module->walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
    if (!function.isExternal())
      functions.push_back(function);
    return WalkResult::skip();
  });
  return functions;
}

SmallVector<Value> dataflow::mapValues(const IRMapping &mapping,
                                       ValueRange values) {
  return llvm::map_to_vector(
      values, [&](Value value) { return mapping.lookupOrDefault(value); });
}

bool dataflow::hasSideEffects(Operation *op) {
  // A call that claims to be stateless may still reach a variable.
  return isa<CallOpInterface>(op) ||
         !(isMemoryEffectFree(op) ||
           hasSingleEffect<MemoryEffects::Allocate>(op));
}

Operation *dataflow::buildNamedNode(OpBuilder &builder, Location loc,
                                    StringRef name, TypeRange results,
                                    ValueRange data, ArrayRef<Value> controls,
                                    ArrayRef<NamedAttribute> attributes) {
  OperationState state(loc, ("_tf." + name).str(), data, results, attributes);
  for (Value control : controls)
    if (control)
      state.addOperands(control);
  state.addTypes(builder.getType<tf_control::ControlType>());
  return builder.create(state);
}

Operation *dataflow::buildGate(OpBuilder &builder, Location loc, Value value,
                               Value control) {
  return buildNamedNode(builder, loc, "Identity", value.getType(), value,
                        control);
}

Operation *dataflow::copyAsOrdinaryOp(OpBuilder &builder, Operation *node,
                                      IRMapping &mapping) {
  if (!tf_control::isNode(node))
    return builder.clone(*node, mapping);
  Operation *op = tf_control::buildOrdinaryOp(
      builder, node, mapValues(mapping, dataOperands(node)));
  for (auto [from, to] : llvm::zip(node->getRegions(), op->getRegions()))
    from.cloneInto(&to, mapping);
  return op;
}

void dataflow::replaceOps(Block &block, Block &replacement) {
  block.clear();
  block.getOperations().splice(block.end(), replacement.getOperations());
}
