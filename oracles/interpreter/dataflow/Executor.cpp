#include "oracles/interpreter/dataflow/Executor.h"

#include "lib/dialect/control/ControlOps.h"
#include "lib/dialect/control/NodeRules.h"
#include "oracles/interpreter/Machine.h"
#include "oracles/interpreter/OtherPaths.h"
#include "oracles/interpreter/dataflow/EffectOrder.h"
#include "oracles/interpreter/dataflow/Graph.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace assay::tokens;
using namespace mlir;

namespace {

/// Passing so many tokens costs as much fuel as one op.
constexpr int64_t kTokensPerStep = 16;

/// What one firing of a node sends. An empty tensor is a dead token.
struct Sent {
  Tensors outputs;
  bool dead;
  Past past;
};

/// What has come for one node in one iteration.
struct Inbox {
  Tensors inputs;
  unsigned data = 0, controls = 0;
  bool dead = false;
  Past past = 0;
  // For a Merge only.
  bool fired = false;
  std::optional<unsigned> chosen;
  Past dataPast = 0;
};

struct Frame;

/// The tag of a token.
struct Iteration {
  explicit Iteration(Frame *frame) : frame(frame) {}

  Frame *frame;
  Iteration *next = nullptr;
  /// Its nodes that are ready, and its loops that have not ended.
  unsigned busy = 0;
  DenseMap<unsigned, Inbox> inboxes;
  DenseMap<unsigned, Frame *> children;
};

/// One execution of a loop.
struct Frame {
  Iteration *parent;
  unsigned id, awaitedEnters;
  std::list<Frame>::iterator self;
  /// Those that may yet get a token, oldest first.
  std::list<Iteration> iterations;
  std::vector<std::pair<unsigned, Sent>> constants;
  /// Each Exit that has fired, and its past if it has only been dead.
  llvm::MapVector<unsigned, std::optional<Past>> exits;
};

struct Task {
  unsigned node;
  Iteration *iteration;
  Inbox inbox;
};

class Executor {
public:
  Executor(Machine &machine, const Graph &graph)
      : machine(machine), graph(graph) {}

  Tensors run();

private:
  Inbox open(const Node &node);
  void deliver(const Edge &edge, const Node &from, const Sent &sent,
               Iteration &iteration);
  void offerToMerge(const Node &merge, Inbox &inbox, unsigned input,
                    const Tensor &value, Past past);
  void send(unsigned node, const Sent &sent, Iteration &iteration);
  void schedule(unsigned node, Iteration &iteration, Inbox inbox);

  Sent fire(const Node &node, Inbox &inbox);
  Tensors compute(const Node &node, Inbox &inbox);
  Tensors runOps(const Node &node, Inbox &inbox);
  void route(unsigned node, Sent sent, Iteration &iteration);
  Frame &childFrame(Iteration &parent, unsigned id);
  Iteration &nextIteration(Iteration &iteration);
  void retire(Frame *frame);
  [[noreturn]] void reportDeadlock();

  Machine &machine;
  const Graph &graph;
  int64_t work = 0;
  EffectOrder order{work};
  Iteration root{nullptr};
  std::list<Frame> frames;
  std::vector<Task> ready;
  std::optional<Tensors> fetched;
  /// Among the nodes on which no used result depends.
  bool hasHiddenRace = false, hasHiddenEffect = false;
};

} // namespace

/// Values from outside the graph are there from the start.
Inbox Executor::open(const Node &node) {
  Inbox inbox;
  inbox.inputs.resize(node.kind == NodeKind::Merge ? 1 : node.inputs.size());
  if (node.dataEdges == node.inputs.size())
    return inbox;
  for (auto [input, value] : llvm::enumerate(node.inputs)) {
    if (graph.defines(value))
      continue;
    if (node.kind == NodeKind::Merge)
      offerToMerge(node, inbox, input, machine.lookup(value), 0);
    else
      inbox.inputs[input] = machine.lookup(value);
  }
  return inbox;
}

static bool areIdentical(const Tensor &left, const Tensor &right) {
  return left.shape() == right.shape() &&
         (left.storage() == right.storage() ||
          (left.isConcrete() && right.isConcrete() &&
           left.bytes() == right.bytes()));
}

/// An empty `value` says that the Merge is dead. A second offer is a race,
/// unless nothing can tell which came first.
void Executor::offerToMerge(const Node &merge, Inbox &inbox, unsigned input,
                            const Tensor &value, Past past) {
  if (!inbox.chosen) {
    inbox.chosen = input;
    inbox.inputs[0] = value;
    inbox.dataPast = past;
    inbox.dead = !value;
    return;
  }
  if (!value && inbox.dead)
    return;
  if (value && !inbox.dead && areIdentical(value, inbox.inputs[0]) &&
      past == inbox.dataPast && merge.op->getResult(1).use_empty())
    return;
  if (!merge.observed) {
    hasHiddenRace = true;
    doubtOtherPath("the types behind a Merge depend on a race");
    return;
  }
  machine.current = merge.op;
  stop(Stop::Undefined, value && !inbox.dead
                            ? "two of its inputs are live"
                            : "a live input races with a dead Enter");
}

void Executor::schedule(unsigned node, Iteration &iteration, Inbox inbox) {
  ++iteration.busy;
  ready.push_back({node, &iteration, std::move(inbox)});
}

void Executor::deliver(const Edge &edge, const Node &from, const Sent &sent,
                       Iteration &iteration) {
  ++work;
  const Node &node = graph.nodes[edge.to];
  auto [entry, isNew] = iteration.inboxes.try_emplace(edge.to);
  Inbox &inbox = entry->second;
  if (isNew)
    inbox = open(node);
  bool isControl = edge.input == kControl;
  Tensor value = isControl || sent.dead ? Tensor() : sent.outputs[edge.result];
  ++(isControl ? inbox.controls : inbox.data);
  bool complete =
      inbox.data == node.dataEdges && inbox.controls == node.controlEdges;

  if (node.kind == NodeKind::Merge) {
    // A dead Enter is enough: the back edge of a dead loop sends nothing.
    if (isControl)
      inbox.past = order.join(inbox.past, sent.past);
    else if (value || from.isEnter() ||
             (inbox.data == node.dataEdges && !inbox.chosen))
      offerToMerge(node, inbox, edge.input, value, sent.past);
    if (inbox.chosen && inbox.controls == node.controlEdges &&
        !std::exchange(inbox.fired, true))
      schedule(edge.to, iteration, inbox);
  } else {
    inbox.past = order.join(inbox.past, sent.past);
    inbox.dead |= isControl ? sent.dead : !value;
    if (!isControl)
      inbox.inputs[edge.input] = std::move(value);
    if (complete)
      schedule(edge.to, iteration, std::move(inbox));
  }
  if (complete)
    iteration.inboxes.erase(entry);
}

void Executor::send(unsigned node, const Sent &sent, Iteration &iteration) {
  for (const Edge &edge : graph.nodes[node].successors)
    deliver(edge, graph.nodes[node], sent, iteration);
}

Tensors Executor::runOps(const Node &node, Inbox &inbox) {
  State &state = machine.state;
  size_t accesses = state.accesses.size(), effects = state.effects;
  for (auto [value, tensor] : llvm::zip_equal(node.inputs, inbox.inputs))
    machine.store(value, tensor);
  Tensors results;
  if (node.kind == NodeKind::Island) {
    results = machine.runRegion(node.op->getRegion(0));
  } else {
    results = machine.runOp(
        *node.op,
        tf_control::isNode(node.op) ? tf_control::ordinaryName(node.op)
                                    : node.op->getName().getStringRef().str(),
        ArrayRef(inbox.inputs).take_front(dataOperands(node.op).size()),
        dataOutputs(node).getTypes());
  }
  hasHiddenEffect |= state.effects != effects && !node.observed;
  if (state.effects != effects && !node.fetched)
    state.doubt("no fetch depends on a side effect, so a pass may prune it");
  inbox.past =
      order.record(inbox.past, ArrayRef(state.accesses).drop_front(accesses));
  return results;
}

Tensors Executor::compute(const Node &node, Inbox &inbox) {
  Tensors &inputs = inbox.inputs;
  switch (node.kind) {
  case NodeKind::Op:
  case NodeKind::Island:
    return runOps(node, inbox);
  case NodeKind::Merge:
    return {inputs[0], Tensor::scalar(DType::I32, inbox.chosen.value_or(0))};
  case NodeKind::Switch:
  case NodeKind::SwitchN: {
    require(inputs[1].rank() == 0, "its second operand is not a scalar");
    Tensors outputs(dataOutputs(node).size());
    outputs[node.kind == NodeKind::Switch
                ? machine.isTrue(inputs[1])
                : machine.chooseCase(inputs[1], outputs.size())] = inputs[0];
    return outputs;
  }
  default:
    return std::move(inputs);
  }
}

Sent Executor::fire(const Node &node, Inbox &inbox) {
  inbox.past = order.join(inbox.past, inbox.dataPast);
  if (inbox.dead && node.kind != NodeKind::ControlTrigger &&
      node.kind != NodeKind::Fetch)
    return {{}, true, inbox.past};
  Tensors outputs = compute(node, inbox);
  ResultRange results = dataOutputs(node);
  require(outputs.size() >= results.size(), "it gives too few values");
  for (auto [result, output] : llvm::zip(results, outputs))
    if (output)
      machine.admit(result, output);
  return {std::move(outputs), false, inbox.past};
}

Frame &Executor::childFrame(Iteration &parent, unsigned id) {
  Frame *&child = parent.children[id];
  if (!child) {
    child = &frames.emplace_front(&parent, id, graph.enterCounts[id]);
    child->self = frames.begin();
    child->iterations.emplace_back(child);
    ++parent.busy;
  }
  return *child;
}

Iteration &Executor::nextIteration(Iteration &iteration) {
  if (!iteration.next) {
    Frame &frame = *iteration.frame;
    iteration.next = &frame.iterations.emplace_back(&frame);
    for (const auto &[node, sent] : frame.constants)
      send(node, sent, *iteration.next);
  }
  return *iteration.next;
}

void Executor::route(unsigned index, Sent sent, Iteration &iteration) {
  const Node &node = graph.nodes[index];
  if (node.kind == NodeKind::Fetch) {
    for (auto [position, value] : llvm::enumerate(sent.outputs))
      require(bool(value), "result #" + Twine(position) + " is dead");
    fetched = std::move(sent.outputs);
  } else if (node.isEnter()) {
    Frame &child = childFrame(iteration, node.target);
    if (node.kind == NodeKind::Enter) {
      send(index, sent, child.iterations.front());
    } else {
      for (Iteration &each : child.iterations)
        send(index, sent, each);
      child.constants.emplace_back(index, std::move(sent));
    }
    --child.awaitedEnters;
    // The Enter itself still keeps its own iteration busy.
    retire(&child);
  } else if (node.kind == NodeKind::Exit) {
    // A dead Exit waits for the end of its loop, as it may yet be live.
    Frame &frame = *iteration.frame;
    auto &deadPast = frame.exits.try_emplace(index, 0).first->second;
    if (sent.dead) {
      if (deadPast)
        deadPast = order.join(*deadPast, sent.past);
      return;
    }
    if (!std::exchange(deadPast, std::nullopt))
      stop(Stop::Undefined, "it is live in two iterations");
    send(index, sent, *frame.parent);
  } else {
    send(index, sent, iteration);
    if (node.kind == NodeKind::Sink && !sent.dead)
      deliver({0, node.target, 0}, node, sent, nextIteration(iteration));
  }
}

/// Drops the iterations that can get no more tokens, and ends the loops that
/// have none left.
void Executor::retire(Frame *frame) {
  while (frame && frame->awaitedEnters == 0) {
    while (!frame->iterations.empty() && frame->iterations.front().busy == 0)
      frame->iterations.pop_front();
    if (!frame->iterations.empty())
      return;
    Iteration &parent = *frame->parent;
    for (auto [exit, deadPast] : frame->exits)
      if (deadPast)
        send(exit, {{}, true, *deadPast}, parent);
    parent.children.erase(frame->id);
    --parent.busy;
    frames.erase(frame->self);
    frame = parent.frame;
  }
}

void Executor::reportDeadlock() {
  unsigned first = graph.nodes.size() - 1;
  auto search = [&](const Iteration &iteration) {
    for (const auto &[node, inbox] : iteration.inboxes)
      if (!inbox.fired && graph.nodes[node].fetched)
        first = std::min(first, node);
  };
  search(root);
  for (const Frame &frame : frames)
    llvm::for_each(frame.iterations, search);
  machine.current = graph.nodes[first].op;
  stop(Stop::RuntimeError,
       "the graph is deadlocked: an input of this node never arrives");
}

Tensors Executor::run() {
  for (auto [index, node] : llvm::enumerate(graph.nodes))
    if (node.controlEdges == 0 && node.dataEdges == 0)
      schedule(index, root, open(node));
  while (!ready.empty()) {
    std::swap(ready[machine.schedule() % ready.size()], ready.back());
    Task task = std::move(ready.back());
    ready.pop_back();
    const Node &node = graph.nodes[task.node];
    machine.current = node.op;
    machine.spend(++work / kTokensPerStep);
    work %= kTokensPerStep;
    route(task.node, fire(node, task.inbox), *task.iteration);
    --task.iteration->busy;
    retire(task.iteration->frame);
  }
  if (hasHiddenRace && hasHiddenEffect)
    stop(Stop::Undefined, "a side effect may depend on a race at a Merge");
  if (!fetched)
    reportDeadlock();
  return std::move(*fetched);
}

Tensors assay::runGraph(Machine &machine, Block &body) {
  std::shared_ptr<const Graph> &graph = machine.graphs[&body];
  if (!graph)
    graph = std::make_shared<Graph>(body, machine.current);
  llvm::SaveAndRestore logging(machine.state.logsAccesses, true);
  return Executor(machine, *graph).run();
}
