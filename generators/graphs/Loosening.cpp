// Looser types on the nodes that steer a graph.

#include "generators/control/Editor.h"
#include "generators/graphs/GraphEditor.h"
#include "lib/dialect/TFOps.h"
#include "lib/dialect/control/NodeRules.h"

using namespace assay;
using namespace assay::tf_executor;
using namespace mlir;

void assay::restateSignature(func::FuncOp function) {
  Block &body = function.front();
  function.setType(FunctionType::get(function.getContext(),
                                     body.getArgumentTypes(),
                                     body.getTerminator()->getOperandTypes()));
}

static void loosen(Value value, Choices &choices) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (!type || !isPlainTensor(value))
    return;
  if (type.getRank() == 0 || choices.percent(50))
    return value.setType(UnrankedTensorType::get(type.getElementType()));
  SmallVector<int64_t> shape(type.getShape());
  shape[choices.below(shape.size())] = ShapedType::kDynamic;
  value.setType(type.clone(shape));
}

/// A sink must take exactly the type that its source gives.
static void matchSource(NextIterationSinkOp sink) {
  Type type = sink.getSource().getOutput().getType();
  if (sink.getInput().getType() == type)
    return;
  IslandOp island = buildIsland(sink, type);
  OpBuilder ir = OpBuilder::atBlockEnd(island.getBody());
  buildYield(island,
             tf::IdentityOp::create(ir, sink.getLoc(), type, sink.getInput())
                 ->getResults());
  sink.getInputMutable().set(island.getResult(0));
}

void assay::loosenTypes(GraphOp graph, Choices &choices) {
  unsigned chance = choices.oneOf({20, 50, 100});
  for (Operation &node : *graph.getBody()) {
    if (isa<EnterOp, MergeOp, SwitchOp, SwitchNOp, ExitOp>(node)) {
      bool isMerge = isa<MergeOp>(node);
      for (Value output : dataResults(&node).drop_back(isMerge ? 1 : 0))
        for (Value input :
             isMerge ? dataOperands(&node) : node.getOperands().take_front())
          output.setType(
              tf_type::leastRefined(output.getType(), input.getType()));
    }
    if (isa<EnterOp, MergeOp, NextIterationSourceOp>(node) &&
        choices.percent(chance))
      loosen(node.getResult(0), choices);
    if (auto sink = dyn_cast<NextIterationSinkOp>(node))
      matchSource(sink);
  }
  for (auto [result, fetched] :
       llvm::zip(graph.getResults(), graph.getFetch().getFetches()))
    result.setType(fetched.getType());
  restateSignature(graph->getParentOfType<func::FuncOp>());
}
