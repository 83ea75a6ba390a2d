#include "lib/transforms/dataflow/Structure.h"

#include "lib/dialect/TFTypes.h"
#include "lib/transforms/dataflow/Graphs.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace assay;
using namespace assay::dataflow;
using namespace assay::tf_control;

Node *Structure::producer(Value value) {
  auto position = positions.find(value.getDefiningOp());
  return position == positions.end() ? nullptr : &nodes[position->second];
}

Scope *Structure::scopeOf(Value value) {
  Node *node = producer(value);
  if (!node)
    return scopes.root();
  if (node->role == Role::Exit)
    return node->construct->parent;
  // A Switch with one output decides nothing.
  if (node->role != Role::Switch || isControlType(value.getType()) ||
      node->construct->sides.size() == 1)
    return node->scope;
  unsigned output = cast<OpResult>(value).getResultNumber();
  if (node->construct->isLoop())
    return node->construct->sides[output == 1 ? Body : Tail];
  return node->construct->sides[output];
}

SmallVector<Value> dataflow::inputsOf(Operation *op) {
  SmallVector<Value> inputs(op->getOperands());
  // MLIR's own search for these misses the values of a detached block.
  for (Region &region : op->getRegions())
    region.walk([&](Operation *user) {
      for (Value operand : user->getOperands())
        if (Operation *owner = operand.getParentBlock()->getParentOp();
            !owner || !op->isAncestor(owner))
          inputs.push_back(operand);
    });
  return inputs;
}

InFlightDiagnostic dataflow::refuse(Operation *op) {
  // By location, as the op may be a copy that the user has never seen.
  return emitError(op->getLoc(), "cannot raise the graph: this ")
         << op->getName().stripDialect() << ' ';
}

namespace {

class StructureFinder {
public:
  StructureFinder(Structure &structure,
                  DenseMap<Operation *, NextIterationSinkOp> sinks)
      : structure(structure), scopes(structure.scopes),
        sinks(std::move(sinks)) {}

  LogicalResult add(Operation *op) {
    structure.positions[op] = structure.nodes.size();
    Node &node = structure.nodes.emplace_back(Node{op});
    if (isa<NextIterationSourceOp>(op))
      return addSource(node);
    if (isa<MergeOp>(op))
      return addMerge(node);
    if (isNamed(op, controlTriggerName))
      return addTrigger(node);
    if (failed(placeAfter(node, inputsOf(op))))
      return failure();
    if (isa<SwitchOp>(op) || isNamed(op, switchNName))
      return addSwitch(node);
    if (auto enter = dyn_cast<EnterOp>(op))
      return addEnter(node, enter);
    if (isa<LoopCondOp>(op))
      return addLoopCond(node);
    if (isa<NextIterationSinkOp>(op))
      return addLoopEnd(node, Role::Sink, Body,
                        "must be live exactly when its loop goes on; make it "
                        "depend on the true output of the loop's Switch");
    if (isa<ExitOp>(op))
      return addLoopEnd(node, Role::Exit, Tail,
                        "must be live exactly when its loop ends; feed it from "
                        "the false output of the loop's Switch");
    if (isa<func::ReturnOp>(op))
      return addReturn(node);
    if (isNamed(op, "_tf.Identity") && dataOperands(op).size() == 1 &&
        dataResults(op).size() == 1)
      noteCopy(op->getResult(0), op->getOperand(0));
    return success();
  }

  /// The checks that need all of a loop's nodes.
  LogicalResult checkLoops() {
    for (Node &node : structure.nodes) {
      if (node.role == Role::VariableEnter || node.role == Role::ConstantEnter)
        if (failed(checkEnter(node)))
          return failure();
      if (node.role == Role::LoopMerge && failed(checkBackEdge(node)))
        return failure();
    }
    return failure(llvm::any_of(structure.nodes, [&](Node &node) {
      return failed(checkAnchored(node));
    }));
  }

private:
  /// The value that `value` is a copy of.
  Value original(Value value) { return originals.lookup_or(value, value); }

  void noteCopy(Value copy, Value of) {
    if (getElementTypeOrSelf(copy) == getElementTypeOrSelf(of))
      originals[copy] = original(of);
  }

  bool hasRole(Value value, Role role) {
    Node *node = structure.producer(value);
    return node && node->role == role;
  }

  /// Puts the node where all of `inputs` are live.
  LogicalResult placeAfter(Node &node, ValueRange inputs) {
    node.scope = inputs.empty() ? scopes.root() : structure.scopeOf(inputs[0]);
    node.anchored = !node.scope->frame;
    for (Value input : inputs) {
      Scope *scope = structure.scopeOf(input);
      if (failed(checkSameFrame(node, input)))
        return failure();
      node.scope = scopes.intersect(node.scope, scope);
      if (!node.scope)
        return refuse(node.op) << "has inputs from branches of which neither "
                                  "lies within the other; merge them first";
      if (Node *producer = structure.producer(input))
        node.anchored |= producer->anchored;
    }
    return success();
  }

  LogicalResult checkSameFrame(Node &node, Value input) {
    if (hasRole(input, Role::VariableEnter))
      return refuse(node.op) << "reads an Enter that is live in the first "
                                "iteration only; mark the Enter constant, or "
                                "merge it with a back edge";
    if (structure.scopeOf(input)->frame != node.scope->frame)
      return refuse(node.op) << "has inputs from different frames; pass them "
                                "through Enter or Exit";
    return success();
  }

  /// For the edges that a node waits for, but whose deadness it ignores.
  LogicalResult checkOrderOnly(Node &node) {
    for (Value control : controlOperands(node.op)) {
      if (failed(checkSameFrame(node, control)))
        return failure();
      LoopPart part = structure.scopeOf(control)->part;
      if (part != Header && part != node.scope->part)
        return refuse(node.op) << "waits for a node in a part of the loop "
                                  "that it does not belong to";
    }
    return success();
  }

  LogicalResult addSource(Node &node) {
    node.role = Role::Source;
    if (!node.op->hasOneUse() || !controlResult(node.op).use_empty() ||
        !isa<MergeOp>(*node.op->user_begin()))
      return refuse(node.op) << "must feed one Merge, and nothing else";
    return success();
  }

  LogicalResult addTrigger(Node &node) {
    node.role = Role::Trigger;
    Construct *frame = node.op->getNumOperands() == 0
                           ? nullptr
                           : structure.scopeOf(node.op->getOperand(0))->frame;
    node.scope = frame ? frame->sides[Header] : scopes.root();
    node.anchored = !frame;
    return checkOrderOnly(node);
  }

  LogicalResult addReturn(Node &node) {
    node.role = Role::Return;
    for (Value result : node.op->getOperands())
      if (structure.scopeOf(result) != scopes.root())
        return refuse(result.getDefiningOp())
               << "gives a result of the graph, but is inside a branch or "
                  "loop; pass it through a Merge or Exit";
    return success();
  }

  LogicalResult checkNoReference(Node &node) {
    if (isa<tf_type::RefType>(getElementTypeOrSelf(node.op->getResult(0))))
      return refuse(node.op) << "forwards a reference, which a function cannot "
                                "take; use a resource variable";
    return success();
  }

  LogicalResult addSwitch(Node &node) {
    node.role = Role::Switch;
    for (Value output : dataResults(node.op))
      noteCopy(output, node.op->getOperand(0));
    Value predicate = node.op->getOperand(1);
    Value selector = original(predicate);
    if (hasRole(selector, Role::LoopCond) &&
        structure.scopeOf(selector) == node.scope) {
      node.construct = node.scope->frame;
      return checkNoReference(node);
    }
    node.construct =
        scopes.addBranch(node.scope, selector, dataResults(node.op).size());
    // tf.cond gives all of its Switches one copy of the predicate.
    if (predicate != selector)
      scopes.unite(
          node.construct,
          firstBranches.try_emplace(predicate, node.construct).first->second);
    return checkNoReference(node);
  }

  LogicalResult addMerge(Node &node) {
    OperandRange inputs = dataOperands(node.op);
    if (llvm::any_of(inputs,
                     [&](Value input) { return hasRole(input, Role::Source); }))
      return addLoopMerge(node);
    if (inputs.size() == 1) {
      node.role = Role::LoneMerge;
      return failure(failed(placeAfter(node, inputs)) ||
                     failed(checkOrderOnly(node)));
    }
    node.role = Role::BranchMerge;
    node.construct = structure.scopeOf(inputs[0])->construct;
    node.anchored = false;
    llvm::SmallDenseSet<unsigned> sides;
    for (Value input : inputs) {
      Scope *scope = structure.scopeOf(input);
      if (!scope->construct || scope->construct->isLoop() ||
          !scopes.unite(scope->construct, node.construct) ||
          scope->construct->sides.size() != inputs.size() ||
          !sides.insert(scope->side).second)
        return refuse(node.op) << "needs one input from each side of one "
                                  "branch, or an Enter and a back edge";
      node.anchored |= structure.producer(input)->anchored;
    }
    node.scope = node.construct->parent;
    return checkOrderOnly(node);
  }

  LogicalResult addLoopMerge(Node &node) {
    node.role = Role::LoopMerge;
    OperandRange inputs = node.op->getOperands();
    unsigned back = hasRole(inputs[0], Role::Source) ? 0 : 1;
    if (inputs.size() != 2 || dataOperands(node.op).size() != 2 ||
        !hasRole(inputs[1 - back], Role::VariableEnter))
      return refuse(node.op) << "takes a back edge, so its only other operand "
                                "must be an Enter that is not constant";
    Node *enter = structure.producer(inputs[1 - back]);
    node.construct = enter->construct;
    node.scope = enter->scope;
    Operation *sink = sinks.at(inputs[back].getDefiningOp());
    structure.variables[node.construct].push_back({node.op, enter->op, sink});
    sinksOfMerges[node.op] = sink;
    return success();
  }

  LogicalResult addEnter(Node &node, EnterOp enter) {
    Scope *outside = node.scope;
    Construct *&loop = loops[{outside->frame, enter.getFrameNameAttr()}];
    if (!loop)
      loop = scopes.addLoop();
    entries[enter] = {outside, node.anchored};
    node.construct = loop;
    node.scope = loop->sides[Header];
    node.anchored = !enter.getIsConstant();
    node.role = node.anchored ? Role::VariableEnter : Role::ConstantEnter;
    if (enter.getIsConstant())
      noteCopy(enter.getOutput(), enter.getData());
    else if (!loop->parent)
      loop->parent = outside;
    return checkNoReference(node);
  }

  LogicalResult addLoopCond(Node &node) {
    node.role = Role::LoopCond;
    node.construct = node.scope->frame;
    if (!node.construct || node.scope->depth != 0 || !node.construct->parent)
      return refuse(node.op) << "must run once in each iteration of a loop, "
                                "after the loop's first variable has entered";
    if (!testedLoops.insert(node.construct).second)
      return refuse(node.op) << "is the second in its frame; give each loop "
                                "its own frame name";
    return success();
  }

  LogicalResult addLoopEnd(Node &node, Role role, LoopPart part,
                           StringRef complaint) {
    node.role = role;
    node.construct = node.scope->frame;
    if (!node.construct || node.scope != node.construct->sides[part])
      return refuse(node.op) << complaint;
    if (!node.anchored && role == Role::Exit)
      return refuse(node.op) << "must depend on a variable of its loop";
    return success();
  }

  LogicalResult checkEnter(Node &node) {
    Construct *loop = node.construct;
    if (!testedLoops.contains(loop) || !structure.variables.contains(loop))
      return refuse(node.op)
             << "leads into a frame that is no loop: that "
                "takes a LoopCond, and a Merge with a back edge";
    Scope *outside = entries.at(node.op).scope;
    if (scopes.intersect(loop->parent, outside) != loop->parent ||
        (node.role == Role::VariableEnter &&
         outside->depth != loop->parent->depth))
      return refuse(node.op) << "is not live together with the first Enter of "
                                "its loop; put them in the same branch";
    return success();
  }

  LogicalResult checkBackEdge(Node &merge) {
    Operation *sink = sinksOfMerges.at(merge.op);
    if (structure.nodes[structure.positions.at(sink)].construct !=
        merge.construct)
      return refuse(sink) << "is in another frame than the Merge that it feeds";
    return success();
  }

  /// A node that hangs on loop constants alone runs even if the loop is dead,
  /// which no While can do.
  LogicalResult checkAnchored(Node &node) {
    bool isEnter = node.role == Role::VariableEnter;
    if (!isEnter && node.role != Role::Ordinary && node.role != Role::Sink)
      return success();
    Entry place =
        isEnter ? entries.at(node.op) : Entry{node.scope, node.anchored};
    if (place.anchored || place.scope->frame->parent == scopes.root())
      return success();
    if (node.role == Role::Ordinary) {
      OpBuilder nowhere(node.op->getContext());
      IRMapping none;
      OwningOpRef<Operation *> op = copyAsOrdinaryOp(nowhere, node.op, none);
      if (!hasSideEffects(*op))
        return success();
    }
    return refuse(node.op) << "would run even when its loop is dead; add a "
                              "control edge from a variable of the loop";
  }

  struct Entry {
    Scope *scope;
    bool anchored;
  };

  Structure &structure;
  ScopeTree &scopes;
  DenseMap<Operation *, NextIterationSinkOp> sinks;
  DenseMap<Operation *, Operation *> sinksOfMerges;
  DenseMap<Value, Value> originals;
  DenseMap<Value, Construct *> firstBranches;
  DenseMap<std::pair<Construct *, StringAttr>, Construct *> loops;
  DenseSet<Construct *> testedLoops;
  /// Where the inputs of each Enter are.
  DenseMap<Operation *, Entry> entries;
};

} // namespace

LogicalResult dataflow::findStructure(Block &graph, Structure &structure) {
  auto sinks = verifyGraph(graph);
  if (failed(sinks))
    return failure();
  StructureFinder finder(structure, std::move(*sinks));
  for (Operation &op : graph)
    if (failed(finder.add(&op)))
      return failure();
  return finder.checkLoops();
}
