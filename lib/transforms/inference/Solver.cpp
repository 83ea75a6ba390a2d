// Finds the least facts that satisfy a flow graph.
//
// Facts start from "never produced" and only widen, so a loop keeps each size
// that no trip changes. A step runs again only when an input has widened, which
// can happen once for each of its dimensions and elements.

#include "lib/transforms/inference/FlowGraph.h"
#include "lib/transforms/inference/Inference.h"

#include <queue>

using namespace mlir;
using namespace assay;
using shapes::Fact;

namespace {

class Solver {
public:
  Solver(FlowGraph &graph, int64_t maxIterations);
  LogicalResult run();

private:
  using NodeId = FlowGraph::NodeId;

  struct NodeState {
    /// The steps that read the node, once for each time that they do.
    SmallVector<unsigned, 4> readers;
    int64_t shapesTried = 0;
  };
  struct StepState {
    unsigned missingInputs = 0;
    bool isQueued = false;
  };

  void enqueue(unsigned step);
  LogicalResult runStep(const FlowGraph::Step &step);
  LogicalResult add(NodeId id, Fact fact);
  LogicalResult reportLimit(const FlowGraph::Node &node) const;

  FlowGraph &graph;
  int64_t maxIterations;
  std::vector<NodeState> nodeStates;
  std::vector<StepState> stepStates;
  /// Earliest first, so that a loop settles before what follows it runs.
  std::priority_queue<unsigned, SmallVector<unsigned, 32>, std::greater<>>
      queue;
};

} // namespace

Solver::Solver(FlowGraph &graph, int64_t maxIterations)
    : graph(graph), maxIterations(maxIterations),
      nodeStates(graph.nodes.size()), stepStates(graph.steps.size()) {
  for (auto [index, step] : llvm::enumerate(graph.steps)) {
    stepStates[index].missingInputs = step.inputs.size();
    for (NodeId input : step.inputs)
      nodeStates[input].readers.push_back(index);
    enqueue(index);
  }
}

void Solver::enqueue(unsigned step) {
  StepState &state = stepStates[step];
  if (state.missingInputs == 0 && !std::exchange(state.isQueued, true))
    queue.push(step);
}

LogicalResult Solver::run() {
  for (auto [id, node] : llvm::enumerate(graph.nodes))
    if ((node.isUnknown || !node.hasSource) && failed(add(id, Fact())))
      return failure();
  while (!queue.empty()) {
    unsigned step = queue.top();
    queue.pop();
    stepStates[step].isQueued = false;
    if (failed(runStep(graph.steps[step])))
      return failure();
  }
  return success();
}

LogicalResult Solver::runStep(const FlowGraph::Step &step) {
  if (!step.function)
    return add(step.outputs[0], *graph.nodes[step.inputs[0]].fact);
  SmallVector<const Fact *, 4> operands;
  for (NodeId input : step.inputs)
    operands.push_back(&*graph.nodes[input].fact);
  shapes::ShapeQuery query(step.op, operands, step.outputs.size());
  (*step.function)(query);
  for (auto [i, output] : llvm::enumerate(step.outputs))
    if (failed(add(output,
                   query.alwaysFails() ? Fact() : std::move(query.result(i)))))
      return failure();
  return success();
}

LogicalResult Solver::add(NodeId id, Fact fact) {
  FlowGraph::Node &node = graph.nodes[id];
  NodeState &state = nodeStates[id];
  fact.assume(node.declared);
  bool isFirst = !node.fact;
  if (isFirst) {
    node.fact = std::move(fact);
    ++state.shapesTried;
  } else {
    shapes::Shape before = node.fact->shape;
    if (!node.fact->widen(fact))
      return success();
    state.shapesTried += node.fact->shape != before;
  }
  if (state.shapesTried > maxIterations)
    return reportLimit(node);
  for (unsigned reader : state.readers) {
    stepStates[reader].missingInputs -= isFirst;
    enqueue(reader);
  }
  return success();
}

LogicalResult Solver::reportLimit(const FlowGraph::Node &node) const {
  return emitError(node.value ? node.value.getLoc() : node.signature->getLoc())
         << "shape inference reached no fixed point in " << maxIterations
         << " iteration(s): this value has just widened to "
         << node.fact->refine(node.declared)
         << "; raise the limit with tf-shape-inference{max-iterations=N}";
}

LogicalResult assay::solve(FlowGraph &graph, int64_t maxIterations) {
  return Solver(graph, maxIterations).run();
}
