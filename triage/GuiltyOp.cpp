#include "triage/GuiltyOp.h"

#include "triage/reduce/Editor.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace assay;
using namespace mlir;

static StringRef nameOfOp(Operation *op) {
  return op->getName().getStringRef();
}

SmallVector<Operation *> assay::computingOps(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (!isa<ModuleOp, func::FuncOp>(op) && !isConstant(op) &&
        !op->hasTrait<OpTrait::IsTerminator>())
      ops.push_back(op);
  });
  return ops;
}

std::string assay::opNamesOf(ModuleOp module) {
  std::set<StringRef> names;
  for (Operation *op : computingOps(module))
    names.insert(nameOfOp(op));
  return llvm::join(names, " ");
}

/// The last op that is `suspect`, else the last op.
static StringRef lastOp(const Finding &finding,
                        function_ref<bool(Operation *)> suspect) {
  SmallVector<Operation *> ops = computingOps(finding.program.module.get());
  for (Operation *op : llvm::reverse(ops))
    if (suspect(op))
      return nameOfOp(op);
  if (!ops.empty())
    return nameOfOp(ops.back());
  Block &last = func::FuncOp(finding.program.entry).back();
  return nameOfOp(&last.front());
}

bool assay::isComplainedOf(const Finding &finding, Operation *op) {
  return finding.verdict.kind == Kind::InvalidIR &&
         StringRef(finding.verdict.reason)
             .contains(("'" + nameOfOp(op) + "'").str());
}

StringRef assay::opOfFolder(const Finding &finding, const Compiled &folded) {
  if (!folded.module)
    return lastOp(finding, [&](Operation *op) {
      return op->getNumRegions() == 0 && !op->use_empty() &&
             !isComplainedOf(finding, op);
    });
  DenseMap<OperationName, int> lost;
  for (Operation *op : computingOps(finding.program.module.get()))
    ++lost[op->getName()];
  for (Operation *op : computingOps(folded.module.get()))
    --lost[op->getName()];
  return lastOp(finding,
                [&](Operation *op) { return lost[op->getName()] > 0; });
}

/// The op that made the variable or the list that `op` works on, or `op`.
static Operation *originOfHandle(Operation *op) {
  llvm::SmallPtrSet<Operation *, 8> seen;
  while (seen.insert(op).second)
    for (Value operand : op->getOperands())
      if (!holdsNumbers(operand) && operand.getDefiningOp()) {
        op = operand.getDefiningOp();
        break;
      }
  return op;
}

StringRef assay::opOfShapeFunction(const Finding &finding, Target &target) {
  const Program &program = finding.program;
  Compiled output = target.compileOne(program.module.get(), finding.pipeline);
  func::FuncOp after =
      output.module ? program.entryIn(*output.module) : nullptr;
  Operation *wrong = nullptr;
  if (after)
    wrong = runFirstTrial(program, after, target.kernels()).stoppedAt;
  // An op that runs other code must keep its types in step with that code.
  for (Operation *op : computingOps(program.module.get()))
    if (isComplainedOf(finding, op) &&
        (op->getNumRegions() || isa<SymbolUserOpInterface>(op)))
      return nameOfOp(op);
  if (finding.verdict.kind == Kind::Unstable && after)
    if (auto ops = computingOps(program.module.get()); !ops.empty())
      wrong = ops.back();
  // The pass takes a handle's subtype from its users, and then passes it on.
  if (wrong)
    wrong = originOfHandle(wrong);
  return lastOp(finding, [&](Operation *op) {
    return wrong ? op->getName() == wrong->getName()
                 : op->getParentOp() == program.entry &&
                       !isComplainedOf(finding, op);
  });
}
