#include "lib/transforms/dataflow/LowerFunction.h"

#include "lib/dialect/TFTypes.h"
#include "lib/transforms/dataflow/Graphs.h"
#include "lib/transforms/dataflow/Structured.h"

using namespace mlir;
using namespace assay;
using namespace assay::dataflow;

namespace {

/// Two rules make the graph right for TensorFlow's executor. Every value that a
/// branch or loop uses is live only while that part runs, and an op without
/// operands hangs on the part's pivot; so no node runs out of turn. And each op
/// with side effects waits for the one before it.
class Lowering {
public:
  Lowering(func::FuncOp function, SymbolTableCollection &symbols, Block &nodes)
      : function(function), symbols(symbols), builder(function.getContext()) {
    builder.setInsertionPointToEnd(&nodes);
  }

  LogicalResult run() {
    levels.emplace_back();
    for (Value argument : function.getArguments())
      define(argument, argument);
    if (failed(open(function, &function.getBody())))
      return failure();
    for (;;) {
      Operation *op = &*levels.back().next++;
      if (op != &op->getBlock()->back()) {
        if (failed(lower(op)))
          return failure();
        continue;
      }
      SmallVector<Value> results = useAll(op->getOperands());
      if (levels.size() == 1) {
        func::ReturnOp::create(builder, op->getLoc(), results);
        return success();
      }
      if (failed(endPart(results)))
        return failure();
    }
  }

private:
  /// A node's result, and the level at which it was made.
  struct Lowered {
    Value value;
    size_t level;
  };

  /// The function, or a branch or loop that is being inlined.
  struct Level {
    Operation *op = nullptr;
    StructuredOp view{};
    unsigned part = 0;
    Block::iterator next;
    /// A control edge that is live exactly when this part runs.
    Value pivot;
    Value lastEffect;
    bool hasEffects = false;
    /// By outer value: its Switch or Enter, and its copy in this part.
    DenseMap<Value, Operation *> entrances;
    DenseMap<Value, Value> imported;

    Value selector;
    SmallVector<SmallVector<Value>, 2> resultsByPart;
    SmallVector<Value, 2> lastEffectByPart;

    StringAttr frame;
    SmallVector<tf_control::NextIterationSourceOp> sources;
    SmallVector<Operation *> switches;
  };

  Type scalarOf(unsigned width) {
    return RankedTensorType::get({}, builder.getIntegerType(width));
  }

  void define(Value original, Value value) {
    lowered[original] = {value, levels.size() - 1};
  }

  Value convert(Value value, Type type, StringRef name = "Identity") {
    if (value.getType() == type)
      return value;
    return buildNamedNode(builder, value.getLoc(), name, type, value)
        ->getResult(0);
  }

  Value toPredicate(Value value) {
    return convert(value, scalarOf(1), "ToBool");
  }

  Operation *buildSwitch(Level &level, Value data) {
    bool isCase = level.view.kind == StructuredOp::Case;
    SmallVector<Type> types(level.view.parts.size(), data.getType());
    SmallVector<NamedAttribute, 1> attributes;
    if (isCase)
      attributes.emplace_back("num_outs",
                              builder.getI64IntegerAttr(types.size()));
    return buildNamedNode(builder, level.op->getLoc(),
                          isCase ? "_SwitchN" : "Switch", types,
                          {data, level.selector}, {}, attributes);
  }

  Operation *buildEnter(Level &loop, Value data, bool isConstant,
                        Value control = nullptr) {
    return buildNamedNode(
        builder, loop.op->getLoc(), "Enter", data.getType(), data, control,
        {{"frame_name", loop.frame},
         {"is_constant", builder.getBoolAttr(isConstant)},
         {"parallel_iterations",
          builder.getI64IntegerAttr(loop.view.parallelIterations)}});
  }

  Operation *buildMerge(Location loc, Type type, ValueRange inputs) {
    return buildNamedNode(builder, loc, "Merge", {type, scalarOf(32)}, inputs);
  }

  /// The Switch of a branch's own selector, whose outputs make the pivots.
  Operation *selectorSwitch(Level &branch) {
    if (branch.switches.empty())
      branch.switches.push_back(buildSwitch(branch, branch.selector));
    return branch.switches.front();
  }

  Value pivotOf(Level &level) {
    if (level.pivot || !level.op)
      return level.pivot;
    // A Switch's own control edge is live on both sides.
    Operation *node =
        level.frame ? level.switches.front() : selectorSwitch(level);
    return level.pivot = controlResult(buildGate(builder, level.op->getLoc(),
                                                 node->getResult(level.part)));
  }

  Value importInto(Level &level, Value key, Value outside) {
    Operation *&entrance = level.entrances[key];
    if (!entrance)
      entrance = level.frame ? buildEnter(level, outside, /*isConstant=*/true)
                             : buildSwitch(level, outside);
    if (!level.frame)
      return entrance->getResult(level.part);
    // A loop constant is live in the iteration that leaves the loop as well.
    return buildGate(builder, level.op->getLoc(), entrance->getResult(0),
                     pivotOf(level))
        ->getResult(0);
  }

  Value use(Value original) {
    auto [key, home] = lowered.at(original);
    size_t level = levels.size() - 1;
    while (level > home && !levels[level].imported.contains(key))
      --level;
    Value value = level == home ? key : levels[level].imported.at(key);
    while (++level < levels.size()) {
      value = importInto(levels[level], key, value);
      levels[level].imported[key] = value;
    }
    return convert(value, original.getType());
  }

  SmallVector<Value> useAll(ValueRange originals) {
    return llvm::map_to_vector(originals,
                               [&](Value original) { return use(original); });
  }

  LogicalResult lower(Operation *op) {
    if (std::optional<StructuredOp> view = viewStructured(op, symbols))
      return view->kind == StructuredOp::While ? beginLoop(op, *view)
                                               : beginBranch(op, *view);
    if (tf_control::isNode(op) || op->getNumRegions() != 0)
      return op->emitOpError("cannot be lowered: of graphs and ops with "
                             "regions, only If, Case and While can; a graph "
                             "needs --tf-raise-control-flow first");
    SmallVector<Value> operands = useAll(op->getOperands());
    Level &level = levels.back();
    bool hasEffects = hasSideEffects(op);
    SmallVector<Value, 1> controls;
    if (hasEffects && level.lastEffect)
      controls.push_back(level.lastEffect);
    else if (operands.empty() && level.op)
      controls.push_back(pivotOf(level));
    Operation *node = tf_control::buildNode(builder, op, operands, controls);
    if (hasEffects)
      noteEffect(node);
    for (auto [from, to] : llvm::zip(op->getResults(), node->getResults()))
      define(from, to);
    return success();
  }

  void noteEffect(Operation *node) {
    levels.back().lastEffect = controlResult(node);
    levels.back().hasEffects = true;
  }

  LogicalResult open(Operation *op, Region *part) {
    if (!part->hasOneBlock())
      return op->emitOpError("cannot be lowered: each function and region must "
                             "have a body of one block");
    if (!openParts.insert(part).second)
      return op->emitOpError("cannot be lowered: it is recursive; put the "
                             "recursion behind a tf.StatefulPartitionedCall");
    levels.back().next = part->front().begin();
    return success();
  }

  Level &push(Operation *op, const StructuredOp &view) {
    Level &level = levels.emplace_back();
    level.op = op;
    level.view = view;
    return level;
  }

  LogicalResult beginBranch(Operation *op, const StructuredOp &view) {
    Value selector = use(view.selector);
    selector = view.kind == StructuredOp::If ? toPredicate(selector)
                                             : convert(selector, scalarOf(32));
    // All of the branch depends on this copy, and so on the effects before it.
    selector =
        buildGate(builder, op->getLoc(), selector, levels.back().lastEffect)
            ->getResult(0);
    push(op, view).selector = selector;
    return openBranchPart();
  }

  LogicalResult openBranchPart() {
    Level &branch = levels.back();
    Region *part = branch.view.parts[branch.part];
    for (auto [argument, input] :
         llvm::zip(part->getArguments(), branch.view.inputs)) {
      Lowered value = lowered.at(input);
      lowered[argument] = value;
    }
    return open(branch.op, part);
  }

  /// The first variable also carries the order of side effects: into the loop,
  /// from one iteration to the next, and out.
  LogicalResult beginLoop(Operation *op, const StructuredOp &view) {
    Location loc = op->getLoc();
    SmallVector<Value> initial = useAll(view.inputs);
    if (initial.empty())
      initial.push_back(
          buildNamedNode(
              builder, loc, "Const", scalarOf(1), {}, pivotOf(levels.back()),
              {{"value",
                DenseElementsAttr::get(cast<ShapedType>(scalarOf(1)), true)}})
              ->getResult(0));
    Value before = levels.back().lastEffect;
    Level &loop = push(op, view);
    loop.frame = builder.getStringAttr(function.getName() + "/while_" +
                                       Twine(loopCount++));
    if (failed(open(op, view.parts[0])))
      return failure();

    Region &body = *view.parts[1];
    ValueRange next =
        body.empty() ? ValueRange() : body.back().back().getOperands();
    for (auto [index, value] : llvm::enumerate(initial)) {
      Type type = value.getType();
      if (index < next.size())
        type = tf_type::leastRefined(type, next[index].getType());
      if (!type)
        return op->emitOpError("cannot be lowered: the element type of "
                               "variable #")
               << index << " changes";
      auto source = tf_control::NextIterationSourceOp::create(
          builder, loc, type, builder.getType<tf_control::ControlType>(),
          ValueRange(), loop.frame.getValue(), index);
      Operation *enter = buildEnter(loop, value, /*isConstant=*/false,
                                    index == 0 ? before : nullptr);
      Operation *merge =
          buildMerge(loc, type, {enter->getResult(0), source.getOutput()});
      loop.sources.push_back(source);
      if (index == 0)
        loop.pivot = loop.lastEffect = controlResult(merge);
      if (index < view.inputs.size())
        define(view.parts[0]->getArgument(index), merge->getResult(0));
    }
    return success();
  }

  LogicalResult endPart(ValueRange results) {
    Level &level = levels.back();
    openParts.erase(level.view.parts[level.part++]);
    Value lastEffect = std::exchange(level.lastEffect, nullptr);
    level.pivot = nullptr;
    level.imported.shrink_and_clear();
    if (level.frame && level.part == 1)
      return endCondition(results, lastEffect);
    if (level.frame)
      return endLoop(results, lastEffect), success();
    level.resultsByPart.emplace_back(results);
    level.lastEffectByPart.push_back(lastEffect);
    if (level.part < level.view.parts.size())
      return openBranchPart();
    return endBranch(), success();
  }

  void endBranch() {
    Level branch = levels.pop_back_val();
    Location loc = branch.op->getLoc();
    for (OpResult result : branch.op->getResults()) {
      SmallVector<Value> inputs;
      for (ArrayRef<Value> results : branch.resultsByPart)
        inputs.push_back(results[result.getResultNumber()]);
      define(result, buildMerge(loc, result.getType(), inputs)->getResult(0));
    }
    if (!branch.hasEffects)
      return;
    // An edge from one side would be dead when another is taken.
    SmallVector<Value> done;
    for (auto [taken, lastEffect] : llvm::zip(
             selectorSwitch(branch)->getResults(), branch.lastEffectByPart))
      done.push_back(buildGate(builder, loc, taken, lastEffect)->getResult(0));
    noteEffect(buildMerge(loc, branch.selector.getType(), done));
  }

  /// A region's condition may follow its verdict with the values to go on with.
  LogicalResult endCondition(ValueRange results, Value lastEffect) {
    Level &loop = levels.back();
    loop.selector =
        buildNamedNode(builder, loop.op->getLoc(), "LoopCond", scalarOf(1),
                       toPredicate(results[0]), lastEffect)
            ->getResult(0);
    for (auto [index, source] : llvm::enumerate(loop.sources)) {
      Value merged = source.getOutput().user_begin()->getResult(0);
      loop.switches.push_back(
          buildSwitch(loop, results.size() > 1 ? results[index + 1] : merged));
    }
    Region *body = loop.view.parts[1];
    for (auto [argument, node] : llvm::zip(body->getArguments(), loop.switches))
      define(argument, node->getResult(1));
    return open(loop.op, body);
  }

  void endLoop(ValueRange results, Value lastEffect) {
    Level loop = levels.pop_back_val();
    Location loc = loop.op->getLoc();
    for (auto [index, source, node] :
         llvm::enumerate(loop.sources, loop.switches)) {
      Value next = results.empty() ? node->getResult(1) : results[index];
      buildNamedNode(builder, loc, "NextIteration.sink", {},
                     convert(next, source.getOutput().getType()),
                     index == 0 ? lastEffect : nullptr, source->getAttrs());
      Value last = node->getResult(0);
      Operation *exit =
          buildNamedNode(builder, loc, "Exit", last.getType(), last);
      if (!results.empty())
        define(loop.op->getResult(index), exit->getResult(0));
      if (index == 0 && loop.hasEffects)
        noteEffect(exit);
    }
  }

  func::FuncOp function;
  SymbolTableCollection &symbols;
  OpBuilder builder;
  SmallVector<Level, 0> levels;
  DenseMap<Value, Lowered> lowered;
  DenseSet<Region *> openParts;
  unsigned loopCount = 0;
};

} // namespace

LogicalResult dataflow::lowerFunction(func::FuncOp function,
                                      SymbolTableCollection &symbols,
                                      Block &nodes) {
  return Lowering(function, symbols, nodes).run();
}
