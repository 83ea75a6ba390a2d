#include "lib/dialect/executor/ExecutorOps.h"

#include "lib/dialect/control/NodeRules.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Interfaces/FoldInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace assay;
using namespace assay::tf_executor;

#include "lib/dialect/executor/ExecutorDialect.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "lib/dialect/executor/ExecutorTypes.cpp.inc"
#define GET_OP_CLASSES
#include "lib/dialect/executor/ExecutorOps.cpp.inc"

namespace {

/// A constant stays in its island, whose control edges say when it is live.
struct FoldInterface : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;

  bool shouldMaterializeInto(Region *region) const final {
    return isa<IslandOp>(region->getParentOp());
  }
};

} // namespace

void ExecutorDialect::initialize() {
  addInterfaces<FoldInterface>();
  addTypes<ControlType, TokenType>();
  addOperations<
#define GET_OP_LIST
#include "lib/dialect/executor/ExecutorOps.cpp.inc"
      >();
}

FetchOp GraphOp::getFetch() { return cast<FetchOp>(getBody()->back()); }

YieldOp IslandOp::getYield() { return cast<YieldOp>(getBody()->back()); }

Operation *IslandOp::getWrappedOp() {
  if (!llvm::hasSingleElement(getBody()->without_terminator()))
    return nullptr;
  Operation *op = &getBody()->front();
  return llvm::equal(op->getResults(), getYield().getFetches()) ? op : nullptr;
}

NextIterationSinkOp NextIterationSourceOp::getSink() {
  return cast<NextIterationSinkOp>(*getToken().user_begin());
}

NextIterationSourceOp NextIterationSinkOp::getSource() {
  return getToken().getDefiningOp<NextIterationSourceOp>();
}

LogicalResult GraphOp::verifyRegions() {
  for (Operation &node : *getBody())
    if (node.getDialect() != (*this)->getDialect() || isa<GraphOp>(node))
      return node.emitOpError("is not a graph node; wrap it in an island");
  return success();
}

static LogicalResult verifyHandsOver(Operation *terminator,
                                     ResultRange values) {
  TypeRange given(dataOperands(terminator));
  TypeRange results(values);
  if (given == results)
    return success();
  return terminator->emitOpError("gives (")
         << given << "), but its parent's data results are (" << results << ")";
}

LogicalResult FetchOp::verify() {
  if (failed(verifyControlsLast(*this)))
    return failure();
  return verifyHandsOver(*this, (*this)->getParentOp()->getResults());
}

LogicalResult YieldOp::verify() {
  return verifyHandsOver(*this, dataResults((*this)->getParentOp()));
}

LogicalResult SwitchOp::verify() {
  return verifyForwards(*this, getData(), dataResults(*this));
}

LogicalResult SwitchNOp::verify() {
  if (getNumOuts() != getOutputs().size())
    return emitOpError("has ") << getOutputs().size()
                               << " outputs, but num_outs is " << getNumOuts();
  return verifyForwards(*this, getData(), getOutputs());
}

LogicalResult MergeOp::verify() { return verifyMerge(*this); }

LogicalResult EnterOp::verify() {
  return verifyForwards(*this, getData(), getOutput());
}

LogicalResult ExitOp::verify() {
  return verifyForwards(*this, getData(), getOutput());
}

LogicalResult NextIterationSourceOp::verify() {
  if (!getToken().hasOneUse() ||
      !isa<NextIterationSinkOp>(*getToken().user_begin()))
    return emitOpError("needs one sink as the only user of its token");
  return success();
}

LogicalResult NextIterationSinkOp::verify() {
  NextIterationSourceOp source = getSource();
  if (!source || source->getBlock() != (*this)->getBlock())
    return emitOpError("needs the token of a source in the same graph");
  return verifyBackEdge(source, *this, getInput());
}
