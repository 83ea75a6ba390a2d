// Converts functions from `_tf` to `tf_executor`.

#include "lib/dialect/executor/ExecutorOps.h"
#include "lib/transforms/dataflow/Dataflow.h"
#include "lib/transforms/dataflow/Graphs.h"

using namespace mlir;
using namespace assay;
using namespace assay::dataflow;
using namespace assay::tf_executor;

namespace {

/// Picks the control edges to fetch so that pruning keeps every side effect.
class EffectFetcher {
public:
  explicit EffectFetcher(Block &graph) : graph(graph) {}

  SmallVector<Value> pick(ValueRange fetchedData) {
    for (Value value : fetchedData)
      keep(value.getDefiningOp());
    SmallVector<Operation *> effects;
    for (Operation &node : llvm::reverse(graph))
      if (auto island = dyn_cast<IslandOp>(node);
          island && !kept.contains(island) &&
          hasSideEffects(island.getWrappedOp()))
        effects.push_back(island);
    for (Operation *effect : effects)
      markFollowers(effect);

    // TensorFlow may join all fetched islands into one, which goes wrong unless
    // they are outside every branch and loop.
    SmallVector<Operation *> outermost = outermostNodes();
    for (Operation *node : llvm::reverse(outermost))
      if (followers.contains(node) && !kept.contains(node))
        fetch(node);
    for (Operation *effect : effects)
      if (!kept.contains(effect))
        fetch(effect);
    return controls;
  }

private:
  static SmallVector<Value> inputs(Operation *node) {
    SmallVector<Value> values(node->getOperands());
    if (auto island = dyn_cast<IslandOp>(node))
      llvm::append_range(values, island.getWrappedOp()->getOperands());
    return values;
  }

  /// Counts the Enters and Switches that no Exit or Merge has undone.
  SmallVector<Operation *> outermostNodes() {
    SmallVector<Operation *> nodes;
    DenseMap<Value, int> depths;
    for (Operation &node : graph) {
      if (isa<NextIterationSourceOp, NextIterationSinkOp>(node))
        continue;
      int depth = 0;
      for (Value input : inputs(&node))
        depth = std::max(depth, depths.lookup(input));
      auto isBackEdge = [](Value input) {
        return isa_and_present<NextIterationSourceOp>(input.getDefiningOp());
      };
      if (isa<EnterOp>(node))
        ++depth;
      else if (isa<ExitOp>(node))
        depth -= 2;
      else if (isa<MergeOp>(node) &&
               llvm::none_of(node.getOperands(), isBackEdge))
        --depth;
      depths[controlResult(&node)] = depth;
      for (Value output : dataResults(&node))
        depths[output] = depth + (isa<SwitchOp, SwitchNOp>(node) ? 1 : 0);
      if (depth <= 0)
        nodes.push_back(&node);
    }
    return nodes;
  }

  void markFollowers(Operation *effect) {
    for (SmallVector<Operation *> work{effect}; !work.empty();) {
      Operation *node = work.pop_back_val();
      if (!followers.insert(node).second)
        continue;
      if (auto sink = dyn_cast<NextIterationSinkOp>(node))
        work.push_back(sink.getSource());
      for (Operation *user : node->getUsers())
        work.push_back(graph.findAncestorOpInBlock(*user));
    }
  }

  void keep(Operation *root) {
    for (SmallVector<Operation *> work{root}; !work.empty();) {
      Operation *node = work.pop_back_val();
      if (!node || !kept.insert(node).second)
        continue;
      if (auto source = dyn_cast<NextIterationSourceOp>(node))
        work.push_back(source.getSink());
      for (Value input : inputs(node))
        work.push_back(input.getDefiningOp());
    }
  }

  void fetch(Operation *node) {
    controls.push_back(controlResult(node));
    keep(node);
  }

  Block &graph;
  DenseSet<Operation *> kept;
  DenseSet<Operation *> followers;
  SmallVector<Value> controls;
};

class GraphWriter {
public:
  GraphWriter(MLIRContext *context, Block &graph)
      : builder(context), control(ControlType::get(context)) {
    builder.setInsertionPointToEnd(&graph);
  }

  /// Sources go first, as each sink needs the token of its own.
  void addSource(tf_control::NextIterationSourceOp source, Operation *sink) {
    auto copy = NextIterationSourceOp::create(
        builder, source.getLoc(), source.getOutput().getType(),
        builder.getType<TokenType>(), control);
    copy->setDiscardableAttrs(source->getDiscardableAttrDictionary());
    mapping.map(source.getOutput(), copy.getOutput());
    mapping.map(source.getControl(), copy.getControl());
    tokens[sink] = copy.getToken();
  }

  void add(Operation *node) {
    if (auto sink = dyn_cast<tf_control::NextIterationSinkOp>(node))
      addSink(sink);
    else if (isa<func::ReturnOp>(node))
      addFetch(node);
    else if (!isSteering(node))
      addIsland(node);
    else if (!isa<tf_control::NextIterationSourceOp>(node))
      addSteering(node);
  }

private:
  static bool isSteering(Operation *node) {
    return (tf_control::isNode(node) && node->isRegistered()) ||
           tf_control::isNamed(node, tf_control::switchNName) ||
           tf_control::isNamed(node, tf_control::controlTriggerName);
  }

  SmallVector<Type> resultTypes(Operation *node) {
    SmallVector<Type> types(dataResults(node).getTypes());
    types.push_back(control);
    return types;
  }

  void addSteering(Operation *node) {
    OperationState state(
        node->getLoc(), ("tf_executor." + node->getName().stripDialect()).str(),
        mapValues(mapping, node->getOperands()), resultTypes(node),
        node->getAttrs());
    if (tf_control::isNamed(node, tf_control::switchNName))
      state.attributes.set("num_outs",
                           builder.getI64IntegerAttr(dataResults(node).size()));
    mapping.map(node->getResults(), builder.create(state)->getResults());
  }

  void addIsland(Operation *node) {
    auto island = IslandOp::create(builder, node->getLoc(), resultTypes(node),
                                   mapValues(mapping, controlOperands(node)));
    OpBuilder inside =
        OpBuilder::atBlockEnd(&island.getBodyRegion().emplaceBlock());
    Operation *op = copyAsOrdinaryOp(inside, node, mapping);
    YieldOp::create(inside, node->getLoc(), op->getResults());
    mapping.map(node->getResults(), island.getResults());
  }

  void addSink(tf_control::NextIterationSinkOp sink) {
    NextIterationSinkOp::create(builder, sink.getLoc(), tokens.at(sink),
                                mapping.lookupOrDefault(sink.getInput()),
                                mapValues(mapping, sink.getControlInputs()))
        ->setDiscardableAttrs(sink->getDiscardableAttrDictionary());
    if (sink.getControl().use_empty())
      return;
    // This sink has no control result, so a node with its inputs stands in.
    Block scratch;
    OpBuilder aside(sink.getContext());
    aside.setInsertionPointToEnd(&scratch);
    Operation *standIn =
        buildNamedNode(aside, sink.getLoc(), "Identity",
                       sink.getInput().getType(), sink.getOperands());
    addIsland(standIn);
    mapping.map(sink.getControl(), mapping.lookup(controlResult(standIn)));
    for (Value result : standIn->getResults())
      mapping.erase(result);
  }

  void addFetch(Operation *terminator) {
    SmallVector<Value> fetches = mapValues(mapping, terminator->getOperands());
    fetches.append(EffectFetcher(*builder.getBlock()).pick(fetches));
    FetchOp::create(builder, terminator->getLoc(), fetches);
  }

  OpBuilder builder;
  Type control;
  IRMapping mapping;
  DenseMap<Operation *, Value> tokens;
};

LogicalResult convert(func::FuncOp function) {
  if (!isControlGraph(function))
    return success();
  auto sinks = pairBackEdges(function);
  if (failed(sinks))
    return failure();
  for (Operation &op : function.getOps())
    if (op.getNumRegions() != 0)
      return op.emitOpError("has regions, which `_tf` cannot hold; use the "
                            "functional form of the op");

  Block body;
  OpBuilder builder(function.getContext());
  builder.setInsertionPointToEnd(&body);
  auto graph =
      GraphOp::create(builder, function.getLoc(), function.getResultTypes());
  func::ReturnOp::create(builder, function.front().back().getLoc(),
                         graph.getResults());
  GraphWriter writer(function.getContext(),
                     graph.getBodyRegion().emplaceBlock());
  for (auto source : function.getOps<tf_control::NextIterationSourceOp>())
    writer.addSource(source, sinks->at(source));
  for (Operation &node : function.getOps())
    writer.add(&node);
  replaceOps(function.front(), body);
  return success();
}

} // namespace

LogicalResult assay::convertControlToExecutor(ModuleOp module) {
  module.getContext()->loadDialect<ExecutorDialect>();
  return convertEach(definedFunctions(module), convert);
}
