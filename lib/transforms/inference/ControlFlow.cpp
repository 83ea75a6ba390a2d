// Where the branches, loops and calls of `tf`, `func` and `cf` send values.

#include "lib/dialect/TFOps.h"
#include "lib/transforms/inference/FlowGraph.h"
#include "lib/transforms/inference/Inference.h"

using namespace mlir;
using namespace assay;

static void flowThroughCall(FlowGraph &graph, Attribute symbol,
                            ValueRange arguments, ValueRange results) {
  if (func::FuncOp function = graph.callee(symbol)) {
    graph.flow(arguments, function.getArguments());
    graph.flowFromResults(function, results);
  }
}

static void describeIf(tf::IfOp op, FlowGraph &graph) {
  for (Attribute side : {op.getThenBranchAttr(), op.getElseBranchAttr()})
    flowThroughCall(graph, side, op.getInput(), op.getResults());
}

static void describeCase(tf::CaseOp op, FlowGraph &graph) {
  for (Attribute side : op.getBranches())
    flowThroughCall(graph, side, op.getInput(), op.getResults());
}

static void describePartitionedCall(CallOpInterface op, FlowGraph &graph) {
  flowThroughCall(graph, cast<SymbolRefAttr>(op.getCallableForCallee()),
                  op.getArgOperands(), op->getResults());
}

/// The importers write this op, which the dialect does not declare.
static void describeLegacyCall(Operation *op, FlowGraph &graph) {
  flowThroughCall(graph, op->getAttr("f"), op->getOperands(), op->getResults());
}

/// Whatever a loop starts with or its body returns goes to the condition, the
/// body and the results alike: the loop may end after any trip, or before all.
static void describeWhile(tf::WhileOp op, FlowGraph &graph) {
  func::FuncOp cond = graph.callee(op.getCondAttr());
  func::FuncOp body = graph.callee(op.getBodyAttr());
  auto carry = [&](ValueRange targets) {
    graph.flow(op.getInput(), targets);
    if (body)
      return graph.flowFromResults(body, targets);
    for (Value target : targets)
      graph.setUnknown(target);
  };
  for (func::FuncOp function : {cond, body})
    if (function)
      carry(function.getArguments());
  carry(op.getResults());
}

static ValueRange yielded(Region &region) {
  return region.front().getTerminator()->getOperands();
}

static void describeWhileRegion(tf::WhileRegionOp op, FlowGraph &graph) {
  for (ValueRange targets :
       {ValueRange(op.getCond().getArguments()),
        ValueRange(op.getBody().getArguments()), ValueRange(op.getResults())}) {
    graph.flow(op.getInput(), targets);
    graph.flow(yielded(op.getBody()), targets);
  }
  // The condition may pass on values after its predicate.
  if (ValueRange passed = yielded(op.getCond()); !passed.empty()) {
    graph.flow(passed.drop_front(), op.getBody().getArguments());
    graph.flow(passed.drop_front(), op.getResults());
  }
}

static void describeBranchRegions(Operation *op, FlowGraph &graph) {
  for (Region &side : op->getRegions())
    graph.flow(yielded(side), op->getResults());
}

static void describeFunction(func::FuncOp function, FlowGraph &graph) {
  if (!function.isPrivate())
    for (Value argument : function.getArguments())
      graph.setUnknown(argument);
}

static void describeReturn(func::ReturnOp op, FlowGraph &graph) {
  graph.flowToResults(op, op.getParentOp());
}

static void describeCall(func::CallOp op, FlowGraph &graph) {
  func::FuncOp function = graph.callee(op.getCalleeAttr());
  if (!function)
    return graph.foreignOps.push_back(op);
  for (auto [use, argument] :
       llvm::zip(op->getOpOperands(), function.getArguments()))
    graph.flowExactly(use, argument);
  graph.mirrorResults(function, op.getResults());
}

static void describeJump(BranchOpInterface op, FlowGraph &graph) {
  for (OpOperand &use : op->getOpOperands())
    if (auto argument = op.getSuccessorBlockArgument(use.getOperandNumber()))
      graph.flowExactly(use, *argument);
}

static void describeTensorCast(Operation *op, FlowGraph &graph) {
  graph.flow(op->getOperand(0), op->getResult(0));
}

template <typename Op>
static FlowFunction on(void (*describe)(Op, FlowGraph &)) {
  return
      [=](Operation *op, FlowGraph &graph) { describe(cast<Op>(op), graph); };
}

void assay::addFlowFunctions(Compiler &compiler) {
  OpTable<FlowFunction> &table = compiler.flowFunctions;
  table.set("tf.If", on(describeIf));
  table.set("tf.Case", on(describeCase));
  table.set("tf.While", on(describeWhile));
  table.set("tf.PartitionedCall", on(describePartitionedCall));
  table.set("tf.StatefulPartitionedCall", on(describePartitionedCall));
  table.set("tf.LegacyCall", describeLegacyCall);
  table.set("tf.IfRegion", describeBranchRegions);
  table.set("tf.CaseRegion", describeBranchRegions);
  table.set("tf.WhileRegion", on(describeWhileRegion));
  // The op around it says where its operands go.
  table.set("tf.Yield", [](Operation *, FlowGraph &) {});
  table.set("func.func", on(describeFunction));
  table.set("func.return", on(describeReturn));
  table.set("func.call", on(describeCall));
  for (StringRef jump : {"cf.br", "cf.cond_br", "cf.switch"})
    table.set(jump, on(describeJump));
  table.set("tensor.cast", describeTensorCast);
}
