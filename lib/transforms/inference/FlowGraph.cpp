#include "lib/transforms/inference/FlowGraph.h"

#include "lib/dialect/control/ControlOps.h"
#include "lib/dialect/control/NodeRules.h"
#include "lib/transforms/inference/Inference.h"
#include "lib/transforms/shapes/ShapeFunctions.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace assay;

FlowGraph::FlowGraph(ModuleOp module, const Compiler &compiler)
    : compiler(compiler) {
  constexpr size_t typicalSize = 40;
  nodes.reserve(typicalSize);
  steps.reserve(typicalSize);
  valueNodes.reserve(typicalSize);
  module->walk<WalkOrder::PreOrder>([&](Operation *op) { describe(op); });
}

static void inferForeignConstant(shapes::ShapeQuery &query) {
  if (ElementsAttr value; matchPattern(query.getOp(), m_Constant(&value)))
    query.result() = shapes::Fact::of(value, query.elementLimit());
}

void FlowGraph::describe(Operation *op) {
  current = op;
  if (const FlowFunction *function = compiler.flowFunctions.lookup(op))
    (*function)(op, *this);
  else if (const auto *infer = compiler.shapeFunctions.lookup(op))
    compute(op, *infer, op->getOperands(), op->getResults());
  else if (const auto *infer = shapeFunctionOfNode(op, compiler))
    compute(op, *infer, dataOperands(op), dataResults(op));
  else
    return describeUnknown(op);
  if (op->isRegistered())
    exposeFunctionsIn(op->getRawDictionaryAttrs());
}

void FlowGraph::describeUnknown(Operation *op) {
  static const shapes::ShapeFunction constant = inferForeignConstant;
  if (op->hasTrait<OpTrait::ConstantLike>()) {
    compute(op, constant, {}, op->getResults());
    return keepType(op->getResult(0));
  }
  // Every op of TensorFlow takes any shape that fits at run time.
  bool isTensorFlowOp = tf_control::isNode(op)
                            ? tf_control::ordinaryName(op).starts_with("tf.")
                            : op->getName().getDialectNamespace() == "tf";
  if (op->getNumOperands() > 0 && !isTensorFlowOp)
    foreignOps.push_back(op);
  for (Block *successor : op->getSuccessors())
    for (Value argument : successor->getArguments())
      setUnknown(argument);
  exposeFunctionsIn(op->getAttrDictionary());
}

/// A function that is used in an unknown way must keep its signature.
void FlowGraph::exposeFunctionsIn(Attribute attribute) {
  if (cast<DictionaryAttr>(attribute).empty())
    return;
  attribute.walk([&](SymbolRefAttr symbol) {
    auto function =
        symbols.lookupNearestSymbolFrom<func::FuncOp>(current, symbol);
    if (!function || function.isExternal())
      return;
    for (Value argument : function.getArguments())
      setUnknown(argument);
    for (std::optional<NodeId> result : resultsOf(function))
      if (result)
        nodes[*result].keepsType = true;
  });
}

FlowGraph::NodeId FlowGraph::addNode(TensorType type, Value value) {
  NodeId id = nodes.size();
  nodes.push_back({.declared = type, .value = value, .leader = id});
  return id;
}

std::optional<FlowGraph::NodeId> FlowGraph::nodeOf(Value value) {
  auto [entry, isNew] = valueNodes.try_emplace(value);
  if (!isNew)
    return entry->second;
  auto type = dyn_cast<TensorType>(value.getType());
  if (!type) {
    valueNodes.erase(entry);
    return std::nullopt;
  }
  entry->second = addNode(type, value);
  Node &node = nodes.back();
  // No fact can state an encoding, so refining would drop it.
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    node.keepsType = static_cast<bool>(ranked.getEncoding());
  if (auto argument = dyn_cast<BlockArgument>(value);
      argument && argument.getOwner()->isEntryBlock())
    node.signature = dyn_cast<func::FuncOp>(argument.getOwner()->getParentOp());
  return entry->second;
}

FlowGraph::ResultNodes FlowGraph::resultsOf(func::FuncOp function) {
  auto [entry, isNew] = resultNodes.try_emplace(function);
  for (Type type : isNew ? function.getResultTypes() : ArrayRef<Type>()) {
    std::optional<NodeId> &node = entry->second.emplace_back();
    if (auto tensor = dyn_cast<TensorType>(type)) {
      node = addNode(tensor, nullptr);
      nodes.back().signature = function;
    }
  }
  return entry->second;
}

void FlowGraph::addEdge(std::optional<NodeId> from, std::optional<NodeId> to) {
  if (!to)
    return;
  nodes[*to].hasSource = true;
  if (from)
    steps.push_back({current, nullptr, {*from}, {*to}});
  else
    nodes[*to].isUnknown = true;
}

void FlowGraph::addExactEdge(OpOperand &from, std::optional<NodeId> to) {
  addEdge(nodeOf(from.get()), to);
  if (to)
    exactUses.push_back({&from, *to});
}

void FlowGraph::addMirror(std::optional<NodeId> from,
                          std::optional<NodeId> to) {
  addEdge(from, to);
  if (from && to)
    nodes[*to].leader = *from;
}

void FlowGraph::flow(Value from, Value to) {
  std::optional<NodeId> source = nodeOf(from);
  addEdge(source, nodeOf(to));
}

void FlowGraph::flow(ValueRange from, ValueRange to) {
  for (auto [source, target] : llvm::zip(from, to))
    flow(source, target);
}

void FlowGraph::flowExactly(OpOperand &from, Value to) {
  addExactEdge(from, nodeOf(to));
}

void FlowGraph::mirror(Value from, Value to) {
  std::optional<NodeId> source = nodeOf(from);
  addMirror(source, nodeOf(to));
}

void FlowGraph::compute(Operation *op, const shapes::ShapeFunction &function,
                        ValueRange operands, ValueRange results) {
  Step step{op, &function};
  auto collect = [&](ValueRange values, SmallVectorImpl<NodeId> &ids) {
    for (Value value : values)
      if (std::optional<NodeId> id = nodeOf(value))
        ids.push_back(*id);
    return ids.size() == values.size();
  };
  if (!collect(operands, step.inputs) || !collect(results, step.outputs) ||
      results.empty())
    return;
  for (NodeId output : step.outputs)
    nodes[output].hasSource = true;
  steps.push_back(std::move(step));
}

void FlowGraph::setUnknown(Value value) {
  if (std::optional<NodeId> id = nodeOf(value))
    nodes[*id].isUnknown = true;
}

void FlowGraph::keepType(Value value) {
  if (std::optional<NodeId> id = nodeOf(value))
    nodes[*id].keepsType = true;
}

func::FuncOp FlowGraph::callee(Attribute symbol) {
  func::FuncOp function;
  if (auto reference = dyn_cast_if_present<SymbolRefAttr>(symbol))
    function =
        symbols.lookupNearestSymbolFrom<func::FuncOp>(current, reference);
  if (function && !function.isExternal()) {
    callers[function].push_back(current);
    return function;
  }
  for (Value result : current->getResults())
    setUnknown(result);
  return nullptr;
}

void FlowGraph::flowFromResults(func::FuncOp function, ValueRange to) {
  for (auto [result, value] : llvm::zip(resultsOf(function), to))
    addEdge(result, nodeOf(value));
}

void FlowGraph::mirrorResults(func::FuncOp function, ValueRange to) {
  for (auto [result, value] : llvm::zip(resultsOf(function), to))
    addMirror(result, nodeOf(value));
}

void FlowGraph::flowToResults(Operation *op, func::FuncOp function) {
  for (auto [use, result] : llvm::zip(op->getOpOperands(), resultsOf(function)))
    addExactEdge(use, result);
}
