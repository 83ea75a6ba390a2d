#include "lib/transforms/dataflow/Flatten.h"

#include "lib/transforms/dataflow/Graphs.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace assay;
using namespace assay::dataflow;
using namespace assay::tf_executor;

namespace {

class Flattener {
public:
  Flattener(OpBuilder &builder, IRMapping &mapping)
      : builder(builder), mapping(mapping) {}

  void add(Operation *node) {
    if (auto island = dyn_cast<IslandOp>(node))
      return addIsland(island);
    if (auto source = dyn_cast<NextIterationSourceOp>(node)) {
      ids.try_emplace(source, ids.size());
      Operation *copy = addBackEdgeEnd(source, source, "NextIteration.source",
                                       source.getOutput().getType(), {});
      mapping.map(source.getOutput(), copy->getResult(0));
      mapping.map(source.getControl(), controlResult(copy));
    } else if (auto sink = dyn_cast<NextIterationSinkOp>(node)) {
      addBackEdgeEnd(sink, sink.getSource(), "NextIteration.sink", {},
                     mapped(sink.getOperands().drop_front()));
    } else {
      Operation *copy = buildNamedNode(
          builder, node->getLoc(), node->getName().stripDialect(),
          dataResults(node).getTypes(), mapped(node->getOperands()), {},
          node->getAttrs());
      mapping.map(node->getResults(), copy->getResults());
    }
  }

private:
  SmallVector<Value> mapped(ValueRange values) {
    return mapValues(mapping, values);
  }

  Operation *addBackEdgeEnd(Operation *end, Operation *source, StringRef name,
                            TypeRange results, ValueRange operands) {
    NamedAttrList attributes(end->getAttrs());
    attributes.set("name", builder.getStringAttr("NextIteration"));
    attributes.set("id", builder.getI64IntegerAttr(ids.at(source)));
    return buildNamedNode(builder, end->getLoc(), name, results, operands, {},
                          attributes);
  }

  /// A control edge that is live exactly when `value` is.
  Value livenessOf(Value value) {
    Operation *node = value.getDefiningOp();
    if (isa<tf_control::SwitchOp>(node) ||
        tf_control::isNamed(node, tf_control::switchNName))
      node = buildGate(builder, node->getLoc(), value);
    return controlResult(node);
  }

  /// The control edges that make the island's first op wait for all the inputs.
  SmallVector<Value> entryControls(IslandOp island) {
    SmallVector<Value> controls = mapped(island.getControlInputs());
    if (island.getWrappedOp())
      return controls;
    llvm::SetVector<Value> inputs;
    getUsedValuesDefinedAbove(island.getBodyRegion(), inputs);
    if (Operation &first = island.getBody()->front(); !isa<YieldOp>(first))
      inputs.set_subtract(first.getOperands());
    for (Value input : inputs)
      if (input.getParentBlock() == island->getBlock())
        controls.push_back(livenessOf(mapping.lookup(input)));
    return controls;
  }

  /// An island is one node: its ops form a chain, which starts after all of its
  /// inputs and ends before any of its outputs.
  void addIsland(IslandOp island) {
    SmallVector<Value> controls = entryControls(island);
    Operation *last = nullptr;
    for (Operation &op : island.getBody()->without_terminator()) {
      last = tf_control::buildNode(builder, &op, mapped(op.getOperands()),
                                   controls);
      for (auto [from, to] : llvm::zip(op.getRegions(), last->getRegions()))
        from.cloneInto(&to, mapping);
      mapping.map(op.getResults(), dataResults(last));
      controls = {controlResult(last)};
    }
    if (!last)
      last = buildNamedNode(builder, island.getLoc(), "NoOp", {}, {}, controls);
    mapping.map(island.getControl(), controlResult(last));
    for (auto [output, value] : llvm::zip(
             island.getOutputs(), mapped(island.getYield().getFetches()))) {
      if (value.getDefiningOp() != last)
        value = buildGate(builder, island.getLoc(), value, controlResult(last))
                    ->getResult(0);
      mapping.map(output, value);
    }
  }

  OpBuilder &builder;
  IRMapping &mapping;
  DenseMap<Operation *, int64_t> ids;
};

LogicalResult checkEdges(Operation &node) {
  for (Value control : controlOperands(&node))
    if (control.getParentBlock() != node.getBlock())
      return node.emitOpError("takes a control edge from outside its graph");
  auto isTensorOrToken = llvm::IsaPred<TensorType, TokenType>;
  if (!isa<IslandOp>(node) &&
      !llvm::all_of(dataOperands(&node).getTypes(), isTensorOrToken))
    return node.emitOpError("forwards a value that is no tensor");
  return success();
}

} // namespace

LogicalResult dataflow::flattenGraph(GraphOp graph, OpBuilder &builder,
                                     IRMapping &mapping) {
  Flattener flattener(builder, mapping);
  for (Operation &node : graph.getBody()->without_terminator()) {
    if (failed(checkEdges(node)))
      return failure();
    flattener.add(&node);
  }
  mapping.map(graph.getResults(),
              mapValues(mapping, dataOperands(graph.getFetch())));
  return success();
}
