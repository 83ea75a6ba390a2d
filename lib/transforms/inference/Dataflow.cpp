// Where the nodes of `_tf` and `tf_executor` graphs send values.

#include "lib/dialect/TFOps.h"
#include "lib/dialect/control/ControlOps.h"
#include "lib/dialect/control/NodeRules.h"
#include "lib/dialect/executor/ExecutorOps.h"
#include "lib/transforms/Validity.h"
#include "lib/transforms/inference/FlowGraph.h"
#include "lib/transforms/inference/Inference.h"
#include "lib/transforms/shapes/ShapeFunctions.h"

using namespace mlir;
using namespace assay;

static void describeNothing(Operation *, FlowGraph &) {}

static void describeForwarder(Operation *node, FlowGraph &graph) {
  // Nothing has verified a `_tf._SwitchN` if its block has no declared node.
  if (node->getNumOperands() > 0)
    for (Value output : dataResults(node))
      graph.flow(node->getOperand(0), output);
}

static void describeMerge(Operation *merge, FlowGraph &graph) {
  static const shapes::ShapeFunction scalar = shapes::inferScalar;
  for (Value input : dataOperands(merge))
    graph.flow(input, merge->getResult(0));
  graph.compute(merge, scalar, {}, merge->getResult(1));
}

static void describeGraphOrIsland(Operation *op, FlowGraph &graph) {
  Operation *terminator = op->getRegion(0).front().getTerminator();
  for (auto [from, to] : llvm::zip(dataOperands(terminator), op->getResults()))
    graph.mirror(from, to);
}

static void describeExecutorSink(Operation *op, FlowGraph &graph) {
  auto sink = cast<tf_executor::NextIterationSinkOp>(op);
  graph.flowExactly(sink.getInputMutable(), sink.getSource().getOutput());
}

/// Pairing takes a pass over the block, so its first source speaks for all.
static void describeControlSource(Operation *source, FlowGraph &graph) {
  for (Operation *op = source->getPrevNode(); op; op = op->getPrevNode())
    if (isa<tf_control::NextIterationSourceOp>(op))
      return;
  auto sinks = tf_control::verifyGraph(*source->getBlock());
  if (failed(sinks))
    return;
  for (auto each :
       source->getBlock()->getOps<tf_control::NextIterationSourceOp>())
    graph.flowExactly(sinks->lookup(each).getInputMutable(), each.getOutput());
}

void assay::addDataflowFunctions(Compiler &compiler) {
  OpTable<FlowFunction> &table = compiler.flowFunctions;
  for (std::string dialect : {"_tf.", "tf_executor."}) {
    for (const char *name : {"Switch", "_SwitchN", "Enter", "Exit", "LoopCond"})
      table.set(dialect + name, describeForwarder);
    table.set(dialect + "Merge", describeMerge);
  }
  table.set("_tf.NextIteration.source", describeControlSource);
  table.set("tf_executor.NextIteration.Sink", describeExecutorSink);
  table.set("tf_executor.graph", describeGraphOrIsland);
  table.set("tf_executor.island", describeGraphOrIsland);
  for (StringRef name :
       {"_tf.NextIteration.sink", "tf_executor.fetch", "tf_executor.yield"})
    table.set(name, describeNothing);
}

const shapes::ShapeFunction *
assay::shapeFunctionOfNode(Operation *op, const Compiler &compiler) {
  if (!tf_control::isNode(op))
    return nullptr;
  const shapes::ShapeFunction *function =
      compiler.shapeFunctions.lookup(tf_control::ordinaryName(op));
  // Shape functions rely on the verifier of the op that the node stands for.
  return function && QuietVerifier(op->getContext()).accepts(op) ? function
                                                                 : nullptr;
}

Value assay::buildCast(OpBuilder &builder, Location loc, Type type,
                       Value value) {
  Operation *place = &*builder.getInsertionPoint();
  if (isa<tf_executor::GraphOp>(place->getParentOp())) {
    auto island = tf_executor::IslandOp::create(
        builder, loc, type, builder.getType<tf_executor::ControlType>(),
        ValueRange());
    OpBuilder inside =
        OpBuilder::atBlockEnd(&island.getBodyRegion().emplaceBlock());
    Value cast = tf::CastOp::create(inside, loc, type, value);
    tf_executor::YieldOp::create(inside, loc, cast);
    return island.getResult(0);
  }
  Operation *producer = value.getDefiningOp();
  if (!tf_control::isNode(place) && !(producer && tf_control::isNode(producer)))
    return tf::CastOp::create(builder, loc, type, value);
  OperationState node(loc, "_tf.Cast", value,
                      {type, builder.getType<tf_control::ControlType>()});
  return builder.create(node)->getResult(0);
}

bool assay::isCast(Value value) {
  Operation *op = value.getDefiningOp();
  if (auto island = dyn_cast_if_present<tf_executor::IslandOp>(op))
    op = island.getWrappedOp();
  return op && (isa<tf::CastOp>(op) || tf_control::isNamed(op, "_tf.Cast"));
}
