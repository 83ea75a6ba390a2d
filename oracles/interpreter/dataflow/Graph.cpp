#include "oracles/interpreter/dataflow/Graph.h"

#include "lib/dialect/control/ControlOps.h"
#include "lib/dialect/control/NodeRules.h"
#include "lib/dialect/executor/ExecutorOps.h"
#include "oracles/tensor/EvalError.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"

using namespace assay;
using namespace assay::tokens;
using namespace mlir;

static NodeKind kindOf(Operation &op) {
  if (&op == &op.getBlock()->back())
    return NodeKind::Fetch;
  if (isa<tf_executor::IslandOp>(op))
    return NodeKind::Island;
  if (!tf_control::isNode(&op) && !isa<tf_executor::GraphOp>(op.getParentOp()))
    return NodeKind::Op;
  NodeKind kind = llvm::StringSwitch<NodeKind>(op.getName().stripDialect())
                      .Case("Switch", NodeKind::Switch)
                      .Case("_SwitchN", NodeKind::SwitchN)
                      .Case("Merge", NodeKind::Merge)
                      .Case("Enter", NodeKind::Enter)
                      .Case("Exit", NodeKind::Exit)
                      .CaseLower("NextIteration.source", NodeKind::Source)
                      .CaseLower("NextIteration.sink", NodeKind::Sink)
                      .Case("LoopCond", NodeKind::LoopCond)
                      .Case("ControlTrigger", NodeKind::ControlTrigger)
                      .Default(NodeKind::Op);
  if (kind != NodeKind::Enter)
    return kind;
  auto isConstant = op.getAttrOfType<BoolAttr>("is_constant");
  return isConstant && isConstant.getValue() ? NodeKind::ConstantEnter : kind;
}

/// The data operands, then all else that the node's regions use from outside.
static SmallVector<Value, 2> inputsOf(Operation &op, NodeKind kind) {
  if (kind == NodeKind::Source)
    return {Value()};
  SmallVector<Value, 2> inputs(dataOperands(&op));
  if (isa<tf_executor::NextIterationSinkOp>(op))
    inputs.erase(inputs.begin());
  llvm::SmallSetVector<Value, 4> captured;
  for (Region &region : op.getRegions())
    region.walk([&](Operation *inner) {
      for (Value operand : inner->getOperands())
        if (!region.isAncestor(operand.getParentRegion()))
          captured.insert(operand);
    });
  llvm::append_range(inputs, captured);
  return inputs;
}

ResultRange tokens::dataOutputs(const Node &node) {
  return node.kind == NodeKind::Source ? node.op->getResults().take_front()
                                       : dataResults(node.op);
}

using Positions = DenseMap<Operation *, unsigned>;

static void connect(Graph &graph, const Positions &positions, unsigned to) {
  Node &node = graph.nodes[to];
  for (auto [input, value] : llvm::enumerate(node.inputs)) {
    if (!value || !graph.defines(value))
      continue;
    if (isControlType(value.getType()))
      stop(Stop::Unsupported, "it reads a control edge as data");
    graph.nodes[positions.at(value.getDefiningOp())].successors.push_back(
        {cast<OpResult>(value).getResultNumber(), to, unsigned(input)});
    ++node.dataEdges;
  }
  for (Value control : controlOperands(node.op)) {
    if (!graph.defines(control))
      stop(Stop::Unsupported, "it takes a control edge from outside its graph");
    graph.nodes[positions.at(control.getDefiningOp())].successors.push_back(
        {kControl, to, kControl});
    ++node.controlEdges;
  }
}

static void pairBackEdges(Graph &graph, const Positions &positions) {
  auto pair = [&](Operation *source, Operation *sink) {
    graph.nodes[positions.at(sink)].target = positions.at(source);
    ++graph.nodes[positions.at(source)].dataEdges;
  };
  if (isa<tf_executor::GraphOp>(graph.block->getParentOp())) {
    for (auto sink : graph.block->getOps<tf_executor::NextIterationSinkOp>())
      pair(sink.getSource(), sink);
    return;
  }
  auto sinks = tf_control::verifyGraph(*graph.block);
  if (failed(sinks))
    stop(Stop::Unsupported, "its body is not a valid graph");
  for (auto [source, sink] : *sinks)
    pair(source, sink);
}

/// Follows the edges from the nodes that wait for nothing, or that read a
/// value from outside the graph.
static void assignFrames(Graph &graph, Operation *&blamed) {
  std::vector<std::optional<unsigned>> frames(graph.nodes.size());
  std::vector<unsigned> parents = {0}, work;
  DenseMap<std::pair<unsigned, Attribute>, unsigned> children;
  graph.enterCounts = {0};
  auto reach = [&](unsigned index, unsigned frame) {
    blamed = graph.nodes[index].op;
    if (frame != 0 && graph.nodes[index].kind == NodeKind::Fetch)
      stop(Stop::Unsupported, "it fetches from inside a loop; fetch an Exit");
    require(frames[index].value_or(frame) == frame,
            "its inputs come from different frames");
    if (!std::exchange(frames[index], frame))
      work.push_back(index);
  };
  for (auto [index, node] : llvm::enumerate(graph.nodes))
    if (node.dataEdges + node.controlEdges == 0 ||
        node.dataEdges < node.inputs.size())
      reach(index, 0);
  for (size_t next = 0; next < work.size(); ++next) {
    Node &node = graph.nodes[work[next]];
    unsigned frame = frames[work[next]].value_or(0);
    blamed = node.op;
    if (node.isEnter()) {
      auto [child, isNew] = children.try_emplace(
          {frame, node.op->getAttr("frame_name")}, parents.size());
      if (isNew) {
        parents.push_back(frame);
        graph.enterCounts.push_back(0);
      }
      frame = node.target = child->second;
      ++graph.enterCounts[frame];
    } else if (node.kind == NodeKind::Exit || node.kind == NodeKind::Sink) {
      require(frame != 0, "it is outside every loop");
      if (node.kind == NodeKind::Exit)
        frame = parents[frame];
      else
        reach(node.target, frame);
    }
    for (const Edge &edge : node.successors)
      reach(edge.to, frame);
  }
  for (auto [node, frame] : llvm::zip_equal(graph.nodes, frames)) {
    blamed = node.op;
    require(frame.has_value(), "it is on a cycle that no token can enter");
  }
}

/// Sets `flag` on the nodes that `values` depend on.
static void mark(Graph &graph, const Positions &positions,
                 SmallVector<Value> values, bool Node::*flag) {
  while (!values.empty()) {
    Value value = values.pop_back_val();
    if (!graph.defines(value) || !value)
      continue;
    Node *node = &graph.nodes[positions.at(value.getDefiningOp())];
    if (std::exchange(node->*flag, true))
      continue;
    if (auto source = dyn_cast<tf_executor::NextIterationSourceOp>(node->op))
      node = &graph.nodes[positions.at(source.getSink())];
    llvm::append_range(values, node->inputs);
    llvm::append_range(values, controlOperands(node->op));
  }
}

/// `_tf` cannot fetch a control edge, so all of its nodes count as fetched.
static void markFetched(Graph &graph, const Positions &positions) {
  auto op = dyn_cast<tf_executor::GraphOp>(graph.block->getParentOp());
  if (!op) {
    for (Node &node : graph.nodes)
      node.fetched = node.observed = true;
    return;
  }
  OperandRange fetches = op.getFetch().getFetches();
  mark(graph, positions, fetches, &Node::fetched);
  SmallVector<Value> used;
  for (auto [index, value] : llvm::enumerate(fetches))
    if (index >= op.getNumResults() || !op.getResult(index).use_empty())
      used.push_back(value);
  mark(graph, positions, std::move(used), &Node::observed);
}

Graph::Graph(Block &block, Operation *&blamed) : block(&block) {
  Operation *owner = blamed;
  Positions positions;
  nodes.reserve(block.getOperations().size());
  positions.reserve(nodes.capacity());
  for (Operation &op : block) {
    positions[&op] = nodes.size();
    NodeKind kind = kindOf(op);
    nodes.push_back({.op = &op, .kind = kind, .inputs = inputsOf(op, kind)});
  }
  pairBackEdges(*this, positions);
  for (auto [index, node] : llvm::enumerate(nodes)) {
    blamed = node.op;
    connect(*this, positions, index);
  }
  assignFrames(*this, blamed);
  markFetched(*this, positions);
  blamed = owner;
}
