// Mistakes in shape functions, and in how shapes follow control flow.

#include "lib/transforms/inference/FlowGraph.h"
#include "test/planted/PlantedFaults.h"

using namespace assay;
using namespace assay::shapes;
using namespace mlir;

namespace {

/// `spoil` gets the correct function.
PlantedFault shapeFault(
    StringRef name, StringRef op,
    const std::function<void(ShapeQuery &, const ShapeFunction &)> &spoil) {
  return {name.str(), "infer:" + op.str(), [=](Compiler &compiler) {
            compiler.shapeFunctions.set(
                op, [spoil, correct = *compiler.shapeFunctions.lookup(op)](
                        ShapeQuery &q) { spoil(q, correct); });
          }};
}

/// The shape function takes an attribute to have its default.
PlantedFault ignoring(StringRef name, StringRef op, StringRef attribute) {
  return shapeFault(name, op, [=](ShapeQuery &q, const ShapeFunction &correct) {
    Attribute hidden = q.getOp()->removeAttr(attribute);
    correct(q);
    if (hidden)
      q.getOp()->setAttr(attribute, hidden);
  });
}

PlantedFault flowFault(StringRef name, StringRef op, const FlowFunction &flow) {
  return {name.str(), "infer:" + op.str(),
          [=](Compiler &compiler) { compiler.flowFunctions.set(op, flow); }};
}

ValueRange yielded(Region &region) {
  return region.front().getTerminator()->getOperands();
}

/// Takes a dynamic size against 1 to give 1.
void broadcastPrefersKnown(ShapeQuery &q, const ShapeFunction &correct) {
  correct(q);
  shapes::Dims dims(q.result().shape.dims());
  for (int64_t axis = -std::ssize(dims); axis < 0; ++axis)
    if (!isKnown(dims.end()[axis]) &&
        (q.shape(0)[axis] == 1 || q.shape(1)[axis] == 1))
      dims.end()[axis] = 1;
  if (!dims.empty())
    q.setDims(dims);
}

void rangeRoundsDown(ShapeQuery &q, const ShapeFunction &correct) {
  Element start = q.scalar(0), limit = q.scalar(1), delta = q.scalar(2);
  if (!q.resultElementType().isInteger(32) || !start || !limit ||
      !delta.value_or(0))
    return correct(q);
  q.setDims({std::abs((*limit - *start) / *delta)});
}

void whereCountsAllElements(ShapeQuery &q, const ShapeFunction &) {
  q.setDims({q.shape(0).numElements(), q.shape(0).rank()});
}

/// Takes the rank of the ranked operand, though the other may have more.
void broadcastSkipsUnranked(ShapeQuery &q, const ShapeFunction &correct) {
  correct(q);
  if (!q.shape(1).hasRank())
    q.setShape(shapes::Shape::ofRank(q.shape(0).rank()));
}

void loopForgetsZeroTrips(Operation *op, FlowGraph &graph) {
  for (Region &region : op->getRegions()) {
    graph.flow(op->getOperands(), region.getArguments());
    graph.flow(yielded(op->getRegion(1)), region.getArguments());
  }
  graph.flow(yielded(op->getRegion(1)), op->getResults());
}

void loopAssumesInvariantShapes(Operation *op, FlowGraph &graph) {
  for (StringRef role : {"cond", "body"})
    if (func::FuncOp function = graph.callee(op->getAttr(role)))
      graph.flow(op->getOperands(), function.getArguments());
  graph.flow(op->getOperands(), op->getResults());
}

void caseSkipsLastBranch(Operation *op, FlowGraph &graph) {
  for (Region &branch : op->getRegions().drop_back())
    graph.flow(yielded(branch), op->getResults());
}

/// Only the first call of a function is taken to reach its arguments.
void callIgnoresOtherCallers(Operation *op, FlowGraph &graph) {
  func::FuncOp function = graph.callee(op->getAttr("f"));
  if (!function)
    return;
  if (graph.callers[function].front() == op)
    graph.flow(op->getOperands(), function.getArguments());
  graph.flowFromResults(function, op->getResults());
}

} // namespace

void assay::addPlantedInference(std::vector<PlantedFault> &faults) {
  faults.insert(
      faults.end(),
      {
          shapeFault("BroadcastPrefersKnownSize", "tf.Sub",
                     broadcastPrefersKnown),
          shapeFault("BroadcastSkipsUnranked", "tf.Minimum",
                     broadcastSkipsUnranked),
          shapeFault("RangeRoundsDown", "tf.Range", rangeRoundsDown),
          shapeFault("WhereCountsAllElements", "tf.Where",
                     whereCountsAllElements),
          ignoring("MatMulIgnoresTranspose", "tf.MatMul", "transpose_b"),
          ignoring("MeanIgnoresKeepDims", "tf.Mean", "keep_dims"),
          ignoring("ConvIgnoresDilations", "tf.Conv2D", "dilations"),
          ignoring("StridedSliceIgnoresEndMask", "tf.StridedSlice", "end_mask"),
          ignoring("GatherIgnoresBatchDims", "tf.GatherV2", "batch_dims"),
          ignoring("OneHotIgnoresAxis", "tf.OneHot", "axis"),
          ignoring("SqueezeIgnoresDims", "tf.Squeeze", "squeeze_dims"),
          flowFault("LoopForgetsZeroTrips", "tf.WhileRegion",
                    loopForgetsZeroTrips),
          flowFault("LoopAssumesInvariantShapes", "tf.While",
                    loopAssumesInvariantShapes),
          flowFault("CaseSkipsLastBranch", "tf.CaseRegion",
                    caseSkipsLastBranch),
          flowFault("CallIgnoresOtherCallers", "tf.StatefulPartitionedCall",
                    callIgnoresOtherCallers),
      });
}
