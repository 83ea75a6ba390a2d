#include "generators/graphs/GraphEditor.h"

#include "lib/transforms/dataflow/Graphs.h"
#include "llvm/ADT/SetVector.h"

using namespace assay;
using namespace assay::tf_executor;
using namespace mlir;

IslandOp assay::buildIsland(Operation *before, TypeRange outputs,
                            ValueRange controls) {
  OpBuilder ir(before);
  auto island = IslandOp::create(ir, before->getLoc(), outputs,
                                 ir.getType<ControlType>(), controls);
  island.getBodyRegion().emplaceBlock();
  return island;
}

void assay::buildYield(IslandOp island, ValueRange values) {
  OpBuilder ir = OpBuilder::atBlockEnd(island.getBody());
  YieldOp::create(ir, island.getLoc(), values);
}

/// The operands of a node and of the ops in it.
static SmallVector<OpOperand *> usesIn(Operation *node) {
  SmallVector<OpOperand *> uses;
  node->walk([&](Operation *op) {
    llvm::append_range(uses, llvm::make_pointer_range(op->getOpOperands()));
  });
  return uses;
}

GraphEditor::GraphEditor(Operation *graph, Choices &choices)
    : nodes(graph->getRegion(0).front()), choices(choices) {
  for (Operation &node : nodes)
    place(&node);
}

constexpr unsigned kWholeLoop = ~0U - 2;

unsigned GraphEditor::childScope(unsigned parent, const void *key,
                                 unsigned side) {
  auto [entry, isNew] =
      children.try_emplace({parent, key, side}, scopes.size());
  if (isNew)
    scopes.push_back(
        {parent, scopes[parent].depth + 1,
         side == kWholeLoop ? entry->second : scopes[parent].frame});
  return entry->second;
}

unsigned GraphEditor::scopeOf(Operation *node) const {
  return valueScopes.lookup(controlResult(node));
}

void GraphEditor::place(Operation *node) {
  unsigned scope = 0;
  for (OpOperand *use : usesIn(node))
    if (unsigned other = valueScopes.lookup(use->get());
        scopes[other].depth > scopes[scope].depth)
      scope = other;
  if (auto enter = dyn_cast<EnterOp>(node))
    scope = childScope(scope, enter.getFrameNameAttr().getAsOpaquePointer(),
                       kWholeLoop);
  else if (isa<ExitOp>(node))
    scope = scopes[scopes[scope].frame].parent;
  else if (isa<MergeOp>(node) && scopes[scope].frame != scope)
    scope = scopes[scope].parent;
  for (OpResult result : node->getResults())
    valueScopes[result] =
        isa<SwitchOp, SwitchNOp>(node) && result != controlResult(node)
            ? childScope(scope, node->getOperand(1).getAsOpaquePointer(),
                         result.getResultNumber())
            : scope;
}

void GraphEditor::addUnusedNodes(unsigned chance) {
  for (Operation &node : llvm::make_early_inc_range(nodes)) {
    auto island = dyn_cast<IslandOp>(node);
    Operation *op = island ? island.getWrappedOp() : nullptr;
    bool isPure = op && op->getNumOperands() && !dataflow::hasSideEffects(op);
    if ((isPure || isa<SwitchOp, SwitchNOp, ExitOp>(node)) &&
        choices.percent(chance))
      place(OpBuilder(&node).clone(node));
  }
}

void GraphEditor::addPassThroughIslands(unsigned chance) {
  for (Operation &node : nodes) {
    // A loop's Merge must see its Enter and its back edge themselves.
    if (isa<MergeOp>(node) && scopes[scopeOf(&node)].frame == scopeOf(&node) &&
        scopeOf(&node) != 0)
      continue;
    for (OpOperand *use : usesIn(&node)) {
      Value value = use->get();
      if (!isa<TensorType>(value.getType()) ||
          value.getParentBlock()->getParentOp() == &node ||
          !choices.percent(chance))
        continue;
      IslandOp island = buildIsland(&node, value.getType());
      buildYield(island, value);
      place(island);
      use->set(island.getResult(0));
    }
  }
}

void GraphEditor::addControlEdges(unsigned chance) {
  // The control edges so far that carry a token in every iteration.
  DenseMap<unsigned, SmallVector<Value>> byScope, byFrame;
  auto drawSome = [&](ArrayRef<Value> controls, unsigned frame) {
    // A node without inputs belongs to no loop.
    SmallVector<Value> some;
    for (int64_t count = choices.between(frame == 0 ? 0 : 1, 2);
         count > 0 && !controls.empty(); --count)
      some.push_back(choices.from(controls));
    return some;
  };
  for (Operation &node : nodes) {
    if (!isa<IslandOp, SwitchOp, SwitchNOp, MergeOp, ExitOp>(node))
      continue;
    unsigned scope = scopeOf(&node), frame = scopes[scope].frame;
    if (isa<IslandOp, SwitchOp>(node) &&
        (scope == 0 || !byScope[scope].empty()) && choices.percent(chance)) {
      SmallVector<Value> controls = drawSome(byScope[scope], frame);
      if (choices.percent(25)) {
        IslandOp empty = buildIsland(&node, {}, controls);
        buildYield(empty, {});
        place(empty);
        controls = {empty.getControl()};
      } else if (choices.percent(30)) {
        OpBuilder ir(&node);
        auto trigger = ControlTriggerOp::create(
            ir, node.getLoc(), ir.getType<ControlType>(),
            drawSome(byFrame[frame], frame));
        // TensorFlow cannot read back a trigger without operands or attributes.
        trigger->setDiscardableAttr("device", ir.getStringAttr(""));
        controls = {trigger};
      }
      node.insertOperands(node.getNumOperands(), controls);
    }
    byScope[scope].push_back(controlResult(&node));
    byFrame[frame].push_back(controlResult(&node));
  }
}

/// Puts one island in the place of the last of `members`.
static void fuse(ArrayRef<IslandOp> members, Choices &choices) {
  llvm::SmallPtrSet<Operation *, 8> isMember(members.begin(), members.end());
  auto isInside = [&](OpOperand &use) {
    return isMember.contains(use.getOwner()) ||
           isMember.contains(use.getOwner()->getParentOp());
  };
  llvm::SetVector<Value> controls;
  SmallVector<Value> outputs, yielded;
  for (IslandOp member : members) {
    for (Value control : member.getControlInputs())
      if (!isMember.contains(control.getDefiningOp()))
        controls.insert(control);
    for (auto [output, value] :
         llvm::zip(member.getOutputs(), member.getYield().getFetches())) {
      output.replaceUsesWithIf(value, isInside);
      if (!output.use_empty() || choices.percent(25)) {
        outputs.push_back(output);
        yielded.push_back(value);
      }
    }
  }
  IslandOp island = buildIsland(members.back(), ValueRange(outputs).getTypes(),
                                controls.getArrayRef());
  for (auto [old, output] : llvm::zip(outputs, island.getOutputs()))
    old.replaceAllUsesWith(output);
  for (IslandOp member : members) {
    member.getYield().erase();
    island.getBody()->getOperations().splice(island.getBody()->end(),
                                             member.getBody()->getOperations());
    member.getControl().replaceAllUsesWith(island.getControl());
    member.erase();
  }
  buildYield(island, yielded);
}

void GraphEditor::groupIslands(unsigned chance) {
  // A group may grow until a node outside it needs one of its results.
  std::vector<SmallVector<IslandOp>> groups;
  DenseMap<unsigned, size_t> growing;
  DenseMap<Operation *, size_t> groupOf;
  for (Operation &node : nodes) {
    if (auto island = dyn_cast<IslandOp>(node)) {
      unsigned scope = scopeOf(island);
      if (!growing.contains(scope) || !choices.percent(chance)) {
        growing[scope] = groups.size();
        groups.emplace_back();
      }
      groups[groupOf[island] = growing[scope]].push_back(island);
    }
    for (OpOperand *use : usesIn(&node)) {
      auto from = use->get().getDefiningOp<IslandOp>();
      if (!from || (isa<IslandOp>(node) && groupOf[&node] == groupOf[from]))
        continue;
      if (auto open = growing.find(scopeOf(from));
          open != growing.end() && open->second == groupOf[from])
        growing.erase(open);
    }
  }
  for (ArrayRef<IslandOp> group : groups)
    if (group.size() > 1)
      fuse(group, choices);
}
