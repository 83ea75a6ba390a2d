// Makes a mutant whole again, or refuses it.

#include "generators/control/Control.h"
#include "generators/graphs/GraphEditor.h"
#include "generators/mutate/Mutant.h"
#include "generators/mutate/Reshaping.h"
#include "lib/dialect/TFOps.h"
#include "mlir/IR/Iterators.h"
#include "oracles/tensor/TensorIR.h"

using namespace assay;
using namespace mlir;

static void forEachCallee(Operation *op, function_ref<void(StringAttr)> visit) {
  if (isa<SymbolUserOpInterface>(op) || !op->isRegistered())
    op->getAttrDictionary().walk(
        [&](SymbolRefAttr callee) { visit(callee.getRootReference()); });
}

void Mutant::removeUncalled() {
  SymbolTable symbols(*program.module);
  llvm::SmallSetVector<Operation *, 8> called;
  called.insert(program.entry);
  for (size_t next = 0; next < called.size(); ++next)
    called[next]->walk([&](Operation *op) {
      forEachCallee(op, [&](StringAttr name) {
        if (Operation *callee = symbols.lookup(name))
          called.insert(callee);
      });
    });
  for (auto function :
       llvm::make_early_inc_range(program.module->getOps<func::FuncOp>()))
    if (!called.contains(function))
      erase(function);
}

void Mutant::removeUnused() {
  program.module->walk<WalkOrder::PostOrder, ReverseIterator>(
      [&](Operation *op) {
        if (op->use_empty() &&
            (infoOf(op) || op->hasTrait<OpTrait::ConstantLike>()))
          erase(op);
      });
  if (!llvm::hasSingleElement(*program.module->getBody()))
    removeUncalled();
  func::FuncOp entry = program.entry;
  for (unsigned index = entry.getNumArguments(); index--;) {
    BlockArgument argument = entry.getArgument(index);
    if (!argument.use_empty() || !isPlainTensor(argument))
      continue;
    before.erase(argument);
    (void)entry.eraseArgument(index);
    for (Trial &trial : program.trials)
      trial.input.erase(trial.input.begin() + index);
  }
  restateSignature(entry);
}

bool Mutant::keptItsOperands(Operation *op) const {
  Operation *origin = origins.lookup(op);
  if (!origin || origin->getNumOperands() != op->getNumOperands() ||
      origin->getAttrDictionary() != op->getAttrDictionary())
    return false;
  // What chooses a branch is not handed to it.
  StringRef name = op->getName().getStringRef();
  size_t selectors = name == "tf.If" || name == "tf.Case";
  auto areAlike = [](const Tensor &a, const Tensor &b) {
    return kIndices.contains(a.dtype())
               ? areIdentical(a, b)
               : a.dtype() == b.dtype() && a.shape() == b.shape();
  };
  for (auto [operand, original] : llvm::drop_begin(
           llvm::zip_equal(op->getOperands(), origin->getOperands()),
           selectors)) {
    auto now = specimen.values.find(operand);
    auto then = parent.values.find(original);
    if (now == specimen.values.end()
            ? operand.getType() != original.getType()
            : then == parent.values.end() ||
                  !llvm::equal(now->second, then->second, areAlike))
      return false;
  }
  return true;
}

bool Mutant::leavesUnreachedCodeAlone() const {
  DenseSet<Block *> reached = specimen.reachedBlocks();
  SymbolTable symbols(*program.module);
  auto check = [&](Operation *op) {
    bool isAtRisk = op->getBlock() && !reached.contains(op->getBlock());
    for (Region &region : op->getRegions())
      isAtRisk |= op->getNumOperands() != 0 && region.getNumArguments() != 0 &&
                  !reached.contains(&region.front());
    for (Block *successor : op->getSuccessors())
      isAtRisk |= !reached.contains(successor);
    forEachCallee(op, [&](StringAttr name) {
      auto callee = symbols.lookup<func::FuncOp>(name);
      isAtRisk |=
          !callee || callee.isExternal() || !reached.contains(&callee.front());
    });
    return !isAtRisk || keptItsOperands(op) ? WalkResult::advance()
                                            : WalkResult::interrupt();
  };
  return !program.module->walk(check).wasInterrupted();
}

/// The types already hold in all lanes, so one is enough to settle by.
static bool settleDeclarations(Program &program, Engine &engine) {
  auto *passing = llvm::find_if(program.trials, [](const Trial &trial) {
    return !trial.expected->assertFailed;
  });
  if (passing == program.trials.end())
    return false;
  auto trials = std::exchange(program.trials, {Trial{passing->input}});
  bool settled = settle(program, engine);
  program.trials = std::move(trials);
  return settled;
}

bool Mutant::mixesTypes(Operation *op) const {
  const Lanes<Tensor> *first =
      op->getNumOperands() > 1 ? lanesOf(op->getOperand(0)) : nullptr;
  if (!first || kIndices.contains(first->front().dtype()))
    return false;
  return llvm::any_of(op->getOperands().drop_front(), [&](Value other) {
    return lanesOf(other) &&
           lanesOf(other)->front().dtype() == first->front().dtype() &&
           !areAlike(other, op->getOperand(0)) && infoOf(op);
  });
}

/// Unless a batch normalization trains on some data, its kernel leaves stale
/// memory in the results past the third.
static bool usesStaleMemory(Operation *op, const Specimen &specimen) {
  constexpr size_t kDefinedResults = 3;
  if (op->getNumResults() <= kDefinedResults ||
      !op->getName().getStringRef().starts_with("tf.FusedBatchNorm") ||
      op->getResults().drop_front(kDefinedResults).use_empty())
    return false;
  return op->getAttr("is_training") == BoolAttr::get(op->getContext(), false) ||
         llvm::any_of(specimen.values.lookup(op->getOperand(0)),
                      [](const Tensor &x) { return x.size() == 0; });
}

/// Kernels take some operands that verifiers refuse. An op that verifies only
/// while its operands are unknown would have any pass blamed that works them
/// out.
static bool verifiesOnceKnown(Operation *op, const Specimen &specimen) {
  const OpInfo *info = infoOf(op);
  if (!info || info->form != OpInfo::Form::Other ||
      !specimen.values.contains(op->getResult(0)))
    return true;
  Block scratch;
  OpBuilder ir(op->getContext());
  ir.setInsertionPointToEnd(&scratch);
  auto known =
      llvm::map_to_vector<4>(op->getOperands(), [&](Value operand) -> Value {
        if (isConstant(operand))
          return operand;
        const Lanes<Tensor> &lanes = specimen.values.at(operand);
        if (kIndices.contains(lanes[0].dtype()) &&
            llvm::all_of(lanes, [&](const Tensor &value) {
              return areIdentical(value, lanes[0]);
            }))
          return tf::ConstOp::create(ir, op->getLoc(),
                                     toAttr(lanes[0], op->getContext()));
        Type type = tensorTypeOf(operand).hasStaticShape()
                        ? operand.getType()
                        : tightestType(lanes, op->getContext());
        return type == operand.getType()
                   ? operand
                   : scratch.addArgument(type, op->getLoc());
      });
  if (llvm::equal(known, op->getOperands()))
    return true;
  Operation *copy = ir.clone(*op);
  copy->setOperands(known);
  ScopedDiagnosticHandler silence(op->getContext(), [](Diagnostic &) {});
  return succeeded(copy->getName().verifyInvariants(copy));
}

bool Mutant::mend() {
  removeUnused();
  // A type that said all that was true goes on doing so.
  auto wasTight = [&](Value value) {
    const Lanes<Tensor> *lanes = lanesOf(value);
    return lanes && value.getType() == tightestType(*lanes, value.getContext());
  };
  if (!specimen.run(engine, Retyper(program.entry, wasTight)))
    return false;
  auto ops = opsOf(program);
  if (llvm::any_of(ops,
                   [&](Operation *op) {
                     return mixesTypes(op) || usesStaleMemory(op, specimen) ||
                            !verifiesOnceKnown(op, specimen);
                   }) ||
      !(specimen.isStraight() || leavesUnreachedCodeAlone()) ||
      !settleDeclarations(program, engine))
    return false;
  // Around calls and jumps, settling may add and replace ops.
  return ops == opsOf(program) || specimen.run(engine);
}

std::optional<Specimen> Mutant::finish() && {
  if (!(isSettled ? specimen.run(engine) : mend()))
    return std::nullopt;
  if (OperationEquivalence::isEquivalentTo(
          *program.module, *parent.program.module,
          OperationEquivalence::IgnoreLocations))
    return std::nullopt;
  return std::move(specimen);
}
