#include "lib/transforms/dataflow/Structured.h"

#include "lib/dialect/TFOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace assay;
using namespace assay::dataflow;

std::optional<StructuredOp>
dataflow::viewStructured(Operation *op, SymbolTableCollection &symbols) {
  auto bodyOf = [&](Attribute callee) {
    return &symbols
                .lookupNearestSymbolFrom<func::FuncOp>(
                    op, cast<SymbolRefAttr>(callee))
                .getBody();
  };
  if (auto branch = dyn_cast<tf::IfOp>(op))
    return StructuredOp{StructuredOp::If,
                        branch.getCond(),
                        branch.getInput(),
                        {bodyOf(branch.getElseBranchAttr()),
                         bodyOf(branch.getThenBranchAttr())}};
  if (auto branch = dyn_cast<tf::IfRegionOp>(op))
    return StructuredOp{StructuredOp::If,
                        branch.getCond(),
                        {},
                        {&branch.getElseBranch(), &branch.getThenBranch()}};
  if (auto branch = dyn_cast<tf::CaseOp>(op))
    return StructuredOp{StructuredOp::Case, branch.getBranchIndex(),
                        branch.getInput(),
                        llvm::map_to_vector<2>(branch.getBranches(), bodyOf)};
  if (auto branch = dyn_cast<tf::CaseRegionOp>(op))
    return StructuredOp{
        StructuredOp::Case,
        branch.getBranchIndex(),
        {},
        llvm::to_vector<2>(llvm::make_pointer_range(branch.getBranches()))};
  if (auto loop = dyn_cast<tf::WhileOp>(op))
    return StructuredOp{
        StructuredOp::While,
        nullptr,
        loop.getInput(),
        {bodyOf(loop.getCondAttr()), bodyOf(loop.getBodyAttr())},
        static_cast<int64_t>(loop.getParallelIterations())};
  if (auto loop = dyn_cast<tf::WhileRegionOp>(op))
    return StructuredOp{StructuredOp::While,
                        nullptr,
                        loop.getInput(),
                        {&loop.getCond(), &loop->getRegion(1)},
                        static_cast<int64_t>(loop.getParallelIterations())};
  return std::nullopt;
}
