// Mutations that replace, repeat, delete or wrap ops, and change the results.

#include "generators/Kinship.h"
#include "generators/control/Control.h"
#include "generators/mutate/Mutant.h"
#include "generators/mutate/Mutations.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

/// Ops that take the same operands, and that one rule often serves.
constexpr StringLiteral kSiblings[] = {
    "Add AddV2 Sub Mul",
    "Div RealDiv TruncateDiv FloorDiv DivNoNan Xdivy",
    "Mod FloorMod TruncateMod",
    "Maximum Minimum",
    "Equal NotEqual Less LessEqual Greater GreaterEqual",
    "Sum Prod Mean Max Min",
    "All Any",
    "ArgMax ArgMin",
    "Cumsum Cumprod",
    "Softmax LogSoftmax",
    "Relu Relu6 LeakyRelu",
    "Identity Snapshot StopGradient",
    "Cast Bitcast",
    "Shape Size Rank",
    "Select SelectV2",
    "Pack AddN",
    "Reshape BroadcastTo Tile",
    "MatMul BatchMatMul BatchMatMulV2 BatchMatMulV3",
    "BiasAdd BiasAddV1",
    "Gather GatherNd",
    "MaxPool AvgPool",
    "Conv2D DepthwiseConv2dNative",
    "SpaceToDepth DepthToSpace",
    "QuantizeAndDequantizeV2 QuantizeAndDequantizeV4",
};

using Infos = std::vector<const OpInfo *>;

/// Those of `kSiblings`; or null.
static const Infos *closeSiblingsOf(const OpInfo &info) {
  static const llvm::StringMap<Infos> siblings = [] {
    llvm::StringMap<Infos> byName;
    for (StringRef group : kSiblings)
      for (StringRef name : llvm::split(group, ' '))
        for (StringRef other : llvm::split(group, ' '))
          if (const OpInfo *sibling = OpRegistry::get().find(other);
              sibling && other != name)
            byName[name].push_back(sibling);
    return byName;
  }();
  auto found = siblings.find(info.name);
  return found == siblings.end() ? nullptr : &found->second;
}

static const OpInfo *drawSibling(Mutant &m, Operation *op) {
  const OpInfo &info = *infoOf(op);
  const Infos *close = closeSiblingsOf(info);
  if (close && (info.form == OpInfo::Form::Other || m.choices.percent(50)))
    return m.choices.from(*close);
  Value operand = m.choices.from(op->getOperands());
  if (isComputed(operand) && m.lanesOf(operand))
    if (const Recipes::Entry *kin =
            drawKin(m.choices, {operand, *m.lanesOf(operand)});
        kin && kin->op->form == info.form)
      return kin->op;
  Infos sameForm;
  for (const OpInfo &other : OpRegistry::get().all())
    if (other.form == info.form &&
        other.types.contains(*dtypeOf(operand.getType())))
      sameForm.push_back(&other);
  return sameForm.empty() ? nullptr : m.choices.from(sameForm);
}

bool assay::replaceBySibling(Mutant &m) {
  Operation *op = m.drawOp([](Operation *op) {
    const OpInfo &info = *infoOf(op);
    return info.form != OpInfo::Form::Other || closeSiblingsOf(info);
  });
  const OpInfo *sibling = op ? drawSibling(m, op) : nullptr;
  if (!sibling || sibling == infoOf(op))
    return false;
  Operation *fresh =
      m.editor.create(sibling->name, op->getOperands(), op->getResultTypes());
  for (StringAttr name : fresh->getName().getAttributeNames())
    if (Attribute attr = op->getAttr(name))
      fresh->setAttr(name, attr);
  op->replaceAllUsesWith(fresh);
  return true;
}

bool assay::repeatOp(Mutant &m) {
  OpOperand *use = m.drawOperand([](OpOperand &use) {
    Operation *op = use.getOwner();
    return op->getNumResults() == 1 && !isConstant(use.get()) &&
           areAlike(use.get(), op->getResult(0));
  });
  if (!use)
    return false;
  use->set(m.editor.ir.clone(*use->getOwner())->getResult(0));
  return true;
}

bool assay::deleteOp(Mutant &m) {
  Operation *op = m.editor.drawOp([&](Operation *op) {
    return op->getNumOperands() != 0 &&
           llvm::all_of(op->getResults(), [&](Value result) {
             return result.use_empty() || m.lanesOf(result);
           });
  });
  if (!op)
    return false;
  m.editor.ir.setInsertionPoint(op);
  for (Value result : op->getResults()) {
    if (result.use_empty())
      continue;
    Values heirs =
        llvm::filter_to_vector(op->getOperands(), [&](Value operand) {
          return !isConstant(operand) && areAlike(operand, result);
        });
    result.replaceAllUsesWith(heirs.empty() || m.choices.percent(20)
                                  ? m.given(*m.lanesOf(result))
                                  : m.choices.from(heirs));
  }
  m.erase(op);
  return true;
}

bool assay::wrapInControl(Mutant &m) {
  if (!addControl(m.program, m.choices, m.engine))
    return false;
  m.adoptSettled();
  return true;
}

/// The entry's `return`, if its first block ends in one.
static func::ReturnOp exitOf(Mutant &m) {
  return dyn_cast<func::ReturnOp>(m.program.entry.front().back());
}

bool assay::returnValue(Mutant &m) {
  func::ReturnOp exit = exitOf(m);
  Value value = m.drawValue([&](Value value) {
    return exit && isComputed(value) &&
           value.getParentBlock() == exit->getBlock() &&
           !llvm::is_contained(value.getUsers(), exit);
  });
  if (value)
    m.editor.expose(value);
  return bool(value);
}

bool assay::dropResult(Mutant &m) {
  func::ReturnOp exit = exitOf(m);
  if (!exit || exit.getNumOperands() < 2)
    return false;
  exit->eraseOperand(m.choices.below(exit.getNumOperands()));
  return true;
}
