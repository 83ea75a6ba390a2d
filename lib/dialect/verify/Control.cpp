// Checks of branches, loops and calls.

#include "lib/dialect/verify/Checks.h"
#include "lib/dialect/verify/Operands.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/ControlOps.h.inc"

using namespace mlir;

namespace assay::tf {
namespace {

/// Some values that meet others in a branch or loop, and what to call them.
struct Values {
  StringRef role;
  TypeRange types;
};

} // namespace

static LogicalResult match(Operation *op, Values a, Values b) {
  if (a.types.size() != b.types.size())
    return op->emitOpError("has ") << a.types.size() << ' ' << a.role << " but "
                                   << b.types.size() << ' ' << b.role;
  for (auto [index, left, right] : llvm::enumerate(a.types, b.types))
    if (!tf_type::areCastCompatible(left, right))
      return op->emitOpError("has ")
             << left << " among its " << a.role << " but " << right
             << " among its " << b.role << ", at #" << index;
  return success();
}

/// The type of the function `name`; null, with an error, if there is none.
static FunctionType typeOfCallee(Operation *op, SymbolRefAttr name,
                                 SymbolTableCollection &symbols) {
  if (auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(op, name))
    return callee.getFunctionType();
  op->emitOpError("names ") << name << ", which is not a function";
  return {};
}

static LogicalResult verifyBranches(Operation *op, ArrayRef<Attribute> names,
                                    SymbolTableCollection &symbols) {
  SmallVector<Type> earlier;
  for (Attribute name : names) {
    FunctionType type = typeOfCallee(op, cast<SymbolRefAttr>(name), symbols);
    if (!type)
      return failure();
    if (earlier.empty())
      earlier.assign(type.getInputs());
    Values arguments{"branch arguments", type.getInputs()};
    if (failed(match(op, {"inputs", ValueRange(op->getOperands().drop_front())},
                     arguments)) ||
        failed(match(op, {"results", op->getResultTypes()},
                     {"branch results", type.getResults()})) ||
        failed(match(op, {"earlier branches' arguments", earlier}, arguments)))
      return failure();
    for (auto [known, argument] : llvm::zip(earlier, type.getInputs()))
      if (Type refined = tf_type::mostRefined(known, argument))
        known = refined;
  }
  return success();
}

LogicalResult CaseOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyBranches(*this, getBranches().getValue(), symbols);
}

LogicalResult IfOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyBranches(*this, {getThenBranchAttr(), getElseBranchAttr()},
                        symbols);
}

static ValueRange yieldedBy(Region &region) {
  return region.front().back().getOperands();
}

static LogicalResult verifyBranchRegions(Operation *op) {
  for (Region &branch : op->getRegions())
    if (failed(match(op, {"results", op->getResultTypes()},
                     {"branch results", yieldedBy(branch)})))
      return failure();
  return success();
}

LogicalResult CaseRegionOp::verifyRegions() {
  if (getBranches().empty())
    return emitOpError("needs a branch");
  if (failed(verify::rank(*this, 0, 0)))
    return failure();
  return verifyBranchRegions(*this);
}

LogicalResult IfRegionOp::verifyRegions() { return verifyBranchRegions(*this); }

static LogicalResult verifyLoop(Operation *op, TypeRange condArguments,
                                TypeRange bodyArguments, TypeRange bodyResults,
                                bool shapeInvariant) {
  Values inputs{"inputs", op->getOperandTypes()},
      results{"results", op->getResultTypes()};
  Values cond{"condition arguments", condArguments},
      body{"body arguments", bodyArguments}, next{"body results", bodyResults};
  if (!shapeInvariant && failed(match(op, inputs, results)))
    return failure();
  for (auto [a, b] : {std::pair(inputs, cond),
                      {inputs, body},
                      {results, next},
                      {results, cond},
                      {results, body},
                      {next, cond},
                      {next, body},
                      {cond, body}})
    if (failed(match(op, a, b)))
      return failure();
  return success();
}

LogicalResult WhileOp::verifySymbolUses(SymbolTableCollection &symbols) {
  FunctionType cond = typeOfCallee(*this, getCondAttr(), symbols);
  FunctionType body =
      cond ? typeOfCallee(*this, getBodyAttr(), symbols) : nullptr;
  if (!body)
    return failure();
  if (cond.getNumResults() != 1)
    return emitOpError("needs a condition with one result");
  return verifyLoop(*this, cond.getInputs(), body.getInputs(),
                    body.getResults(), getShapeInvariant());
}

LogicalResult WhileRegionOp::verifyRegions() {
  ValueRange yielded = yieldedBy(getCond());
  RankedTensorType test =
      yielded.empty() ? nullptr : verify::declaredType(yielded.front());
  if (!test || test.getRank() != 0 || !test.getElementType().isInteger(1))
    return emitOpError("needs a condition that yields tensor<i1>");
  if (yielded.size() > 1 &&
      !llvm::equal(yielded.drop_front(), getCond().getArguments()))
    return emitOpError(
        "needs a condition that passes on all of its arguments, or none");
  return verifyLoop(*this, getCond().getArgumentTypes(),
                    getBody().getArgumentTypes(), yieldedBy(getBody()),
                    getShapeInvariant());
}

static LogicalResult verifyCall(Operation *op, SymbolRefAttr name,
                                SymbolTableCollection &symbols) {
  FunctionType type = typeOfCallee(op, name, symbols);
  if (type && type.getNumInputs() != op->getNumOperands())
    return op->emitOpError("needs ")
           << type.getNumInputs() << " arguments for " << name;
  return success(type != nullptr);
}

LogicalResult
PartitionedCallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyCall(*this, getFAttr(), symbols);
}

LogicalResult
StatefulPartitionedCallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return verifyCall(*this, getFAttr(), symbols);
}

LogicalResult verify::yield(YieldOp op) {
  // Some `tf` ops that are not declared here have regions too.
  Operation *parent = op->getParentOp();
  if (parent && parent->getDialect() == op->getDialect())
    return success();
  return op.emitOpError("must end the region of a tf op");
}

} // namespace assay::tf
