// Writes solved facts into the IR as types.
//
// Every type is refined at first. An op that its verifier then refuses falls
// back: all that it can see gets its declared type again, operands by a cast.

#include "lib/dialect/TFOps.h"
#include "lib/transforms/Validity.h"
#include "lib/transforms/inference/FlowGraph.h"
#include "lib/transforms/inference/Inference.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace assay;

namespace {

class Refiner {
public:
  explicit Refiner(FlowGraph &graph) : graph(graph) {}
  bool run();

private:
  using NodeId = FlowGraph::NodeId;

  NodeId leaderOf(NodeId id) const;
  void setType(NodeId id, TensorType type);
  void restore(NodeId id);
  void touch(Operation *op);
  void settle();
  void updateSignature(func::FuncOp function);
  void coerce(OpOperand &use, Type type);
  void restoreOperands(Operation *op);
  void fallBack(ArrayRef<Operation *> ops);

  FlowGraph &graph;
  /// The type that each node has in the IR now.
  SmallVector<TensorType, 40> types;
  /// The nodes whose leader is another.
  SmallVector<NodeId> followers;
  /// The ops that see a type which has changed since they were verified.
  llvm::SmallSetVector<Operation *, 32> touched;
  llvm::SmallSetVector<Operation *, 4> staleSignatures;
  llvm::SmallPtrSet<Operation *, 4> fallenBack;
};

} // namespace

FlowGraph::NodeId Refiner::leaderOf(NodeId id) const {
  while (graph.nodes[id].leader != id)
    id = graph.nodes[id].leader;
  return id;
}

void Refiner::touch(Operation *op) {
  if (isa<func::FuncOp, func::ReturnOp>(op))
    return;
  touched.insert(op);
  // What a terminator hands over is checked by the op around it.
  if (op->hasTrait<OpTrait::IsTerminator>())
    touch(op->getParentOp());
}

void Refiner::setType(NodeId id, TensorType type) {
  if (std::exchange(types[id], type) == type)
    return;
  FlowGraph::Node &node = graph.nodes[id];
  if (node.signature)
    staleSignatures.insert(node.signature);
  if (!node.value)
    return;
  node.value.setType(type);
  Operation *owner = node.value.getDefiningOp();
  touch(owner ? owner : node.value.getParentBlock()->getParentOp());
  for (Operation *user : node.value.getUsers())
    touch(user);
}

void Refiner::restore(NodeId id) {
  NodeId leader = leaderOf(id);
  setType(leader, graph.nodes[leader].declared);
}

void Refiner::updateSignature(func::FuncOp function) {
  SmallVector<Type> results(function.getResultTypes());
  for (auto [type, node] : llvm::zip(results, graph.resultNodes[function]))
    if (node)
      type = types[*node];
  function.setType(FunctionType::get(
      function.getContext(), function.front().getArgumentTypes(), results));
  for (Operation *caller : graph.callers[function])
    touch(caller);
}

/// Where a cast of `use` may go. Another dialect's region may admit no `tf` op,
/// so the cast goes to the region that defines the value.
static OpBuilder castBuilder(OpOperand &use) {
  Operation *place = use.getOwner();
  if (place->getName().getDialectNamespace() != "tf")
    while (place->getParentRegion() != use.get().getParentRegion())
      place = place->getParentOp();
  return OpBuilder(place);
}

void Refiner::coerce(OpOperand &use, Type type) {
  Value value = use.get();
  if (value.getType() == type)
    return;
  touch(use.getOwner());
  // Loosening a cast that is there already makes a second run change nothing.
  if (isCast(value) && value.hasOneUse() &&
      tf_type::leastRefined(value.getType(), type) == type) {
    auto node = graph.valueNodes.find(value);
    if (node == graph.valueNodes.end())
      return value.setType(type);
    setType(leaderOf(node->second), cast<TensorType>(type));
    return setType(node->second, cast<TensorType>(type));
  }
  OpBuilder builder = castBuilder(use);
  use.set(buildCast(builder, use.getOwner()->getLoc(), type, value));
}

/// Makes equal the types that the IR needs to be.
void Refiner::settle() {
  for (NodeId id : followers)
    setType(id, types[leaderOf(id)]);
  for (auto [use, node] : graph.exactUses)
    coerce(*use, types[node]);
  for (Operation *function : staleSignatures.takeVector())
    updateSignature(cast<func::FuncOp>(function));
}

void Refiner::restoreOperands(Operation *op) {
  for (OpOperand &use : op->getOpOperands())
    if (auto node = graph.valueNodes.find(use.get());
        node != graph.valueNodes.end())
      coerce(use, graph.nodes[node->second].declared);
}

void Refiner::fallBack(ArrayRef<Operation *> ops) {
  llvm::SmallPtrSet<Operation *, 4> refused(llvm::from_range, ops);
  for (const FlowGraph::Step &step : graph.steps)
    if (refused.contains(step.op))
      for (NodeId output : step.outputs)
        restore(output);
  for (auto &[function, callers] : graph.callers)
    if (llvm::any_of(callers, [&](auto *op) { return refused.contains(op); }))
      for (std::optional<NodeId> result : graph.resultNodes.lookup(function))
        if (result)
          restore(*result);
  for (Operation *op : ops) {
    restoreOperands(op);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (block.mightHaveTerminator())
          restoreOperands(block.getTerminator());
  }
}

bool Refiner::run() {
  for (auto [id, node] : llvm::enumerate(graph.nodes)) {
    types.push_back(node.declared);
    if (node.leader == id)
      continue;
    followers.push_back(id);
    graph.nodes[leaderOf(id)].keepsType |= node.keepsType;
  }
  bool changed = false;
  for (auto [id, node] : llvm::enumerate(graph.nodes)) {
    if (node.fact && node.leader == id && !node.keepsType) {
      setType(id, node.fact->refine(node.declared));
      changed |= types[id] != node.declared;
    }
  }
  if (!changed)
    return false;
  settle();
  for (Operation *op : graph.foreignOps)
    restoreOperands(op);

  QuietVerifier verifier(types.front().getContext());
  while (true) {
    SmallVector<Operation *> refused;
    for (Operation *op : touched.takeVector())
      if (!(verifier.accepts(op) &&
            verifier.acceptsSymbolUses(op, graph.symbols)) &&
          fallenBack.insert(op).second)
        refused.push_back(op);
    if (refused.empty())
      return true;
    fallBack(refused);
    settle();
  }
}

bool assay::refineTypes(FlowGraph &graph) { return Refiner(graph).run(); }
