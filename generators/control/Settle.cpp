// Brings the declarations of an edited program back in line with what it does.

#include "generators/control/Control.h"
#include "generators/control/Editor.h"
#include "lib/dialect/TFTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "oracles/tensor/TensorIR.h"

using namespace assay;
using namespace mlir;

/// The ops and functions that have effects, or reach an op that has.
static DenseSet<Operation *> findStateful(ModuleOp module) {
  SmallVector<Operation *> pending;
  DenseMap<StringAttr, SmallVector<Operation *, 2>> callers;
  module.walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    if (name == "tf.Assert" || name.starts_with("tf.Var") ||
        name.ends_with("VariableOp"))
      pending.push_back(op);
    else if (isa<SymbolUserOpInterface>(op) || name == "tf.LegacyCall")
      op->getAttrDictionary().walk([&](SymbolRefAttr callee) {
        callers[callee.getLeafReference()].push_back(op);
      });
  });
  DenseSet<Operation *> stateful;
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    if (!stateful.insert(op).second)
      continue;
    if (auto function = dyn_cast<func::FuncOp>(op))
      pending.append(callers.lookup(function.getSymNameAttr()));
    else
      pending.push_back(op->getParentOp());
  }
  return stateful;
}

static void declareEffects(ModuleOp module) {
  for (Operation *op : findStateful(module)) {
    OpBuilder ir(op);
    if (op->hasAttr("is_stateless"))
      op->setAttr("is_stateless", ir.getBoolAttr(false));
    StringRef name = op->getName().getStringRef();
    if (name != "tf.PartitionedCall" && name != "tf.LegacyCall")
      continue;
    NamedAttrList attrs(op->getAttrDictionary());
    for (StringRef option : {"config", "config_proto", "executor_type"})
      attrs.set(option, ir.getStringAttr(""));
    op->replaceAllUsesWith(
        ir.create(op->getLoc(), ir.getStringAttr("tf.StatefulPartitionedCall"),
                  op->getOperands(), op->getResultTypes(), attrs));
    op->erase();
  }
}

/// Runs the trials, and widens each type that does not admit its value.
static bool runAndWiden(Program &program, Engine &engine, Redeclare redeclare) {
  // Larger tensors and longer runs cost time and show nothing more.
  constexpr int64_t kMaxSize = 1024, kValuesPerOp = 30;
  int64_t allowance = kValuesPerOp * (countOps(*program.module) + 1), left = 0;
  DenseSet<Value> seen;
  auto widen = [&](Value value, const Tensor &tensor) {
    Operation *op = value.getDefiningOp();
    bool isGiven = op ? op->getNumOperands() + op->getNumRegions() == 0
                      : value.getParentBlock() == &program.entry.front();
    if (redeclare && !isGiven && seen.insert(value).second)
      if (Type type = redeclare(value, tensor))
        value.setType(type);
    if (--left < 0 || (tensor.size() > kMaxSize && !isGiven))
      stop(Stop::Limit, "the edited program is too costly");
    if (!isGiven && !admits(value.getType(), tensor))
      if (Type wider = tf_type::leastRefined(
              value.getType(), staticTypeOf(tensor, value.getContext())))
        value.setType(wider);
  };
  auto fails = [](const Trial &trial) {
    return trial.expected->error || !trial.expected->misdeclared.empty();
  };
  size_t failures = 0;
  for (Trial &trial : program.trials) {
    left = allowance;
    trial.expected = evaluate(program.entry, trial.input, engine, widen);
    if (fails(trial) && ++failures > 1)
      return false;
  }
  llvm::erase_if(program.trials, fails);
  // A failed Assert hides all other results.
  return llvm::any_of(program.trials, [](const Trial &trial) {
    return !trial.expected->assertFailed;
  });
}

static Value castTo(OpBuilder &ir, Value value, Type type) {
  return ir.create(value.getLoc(), ir.getStringAttr("tf.Cast"), value, type)
      ->getResult(0);
}

/// MLIR's own ops want types that are equal, not just compatible.
static void castOperands(MutableArrayRef<OpOperand> operands, TypeRange types) {
  for (auto [operand, type] : llvm::zip(operands, types))
    if (operand.get().getType() != type) {
      OpBuilder ir(operand.getOwner());
      operand.set(castTo(ir, operand.get(), type));
    }
}

static void updateSignature(func::FuncOp function) {
  SmallVector<func::ReturnOp> exits(function.getOps<func::ReturnOp>());
  if (exits.empty())
    return;
  SmallVector<Type> results(exits.front().getOperandTypes());
  for (func::ReturnOp exit : llvm::drop_begin(exits))
    for (auto [result, type] : llvm::zip(results, exit.getOperandTypes()))
      if (Type both = tf_type::leastRefined(result, type))
        result = both;
  for (func::ReturnOp exit : exits)
    castOperands(exit->getOpOperands(), results);
  if (function.getNumResults() != results.size())
    function.removeResAttrsAttr();
  function.setFunctionType(FunctionType::get(
      function.getContext(), function.front().getArgumentTypes(), results));
}

static void matchCallee(func::CallOp call, FunctionType callee) {
  castOperands(call->getOpOperands(), callee.getInputs());
  OpBuilder ir(call->getBlock(), std::next(call->getIterator()));
  for (auto [result, type] : llvm::zip(call.getResults(), callee.getResults()))
    if (result.getType() != type) {
      Value cast = castTo(ir, result, result.getType());
      result.replaceAllUsesExcept(cast, cast.getDefiningOp());
      result.setType(type);
    }
}

/// A jump that no trial took has not widened its target.
static void matchSuccessors(Operation *jump) {
  for (auto [index, target] : llvm::enumerate(jump->getSuccessors())) {
    MutableOperandRange passed = cast<BranchOpInterface>(jump)
                                     .getSuccessorOperands(index)
                                     .getMutableForwardedOperands();
    for (auto [operand, argument] : llvm::zip(passed, target->getArguments()))
      if (Type both = tf_type::leastRefined(operand.get().getType(),
                                            argument.getType()))
        argument.setType(both);
    castOperands(passed, target->getArgumentTypes());
  }
}

static void reconcileTypes(ModuleOp module) {
  for (auto function : module.getOps<func::FuncOp>()) {
    // The second round mends the jumps to a block that a later one widened.
    for (int round = 0; round < 2; ++round)
      for (Block &block : function)
        matchSuccessors(&block.back());
    updateSignature(function);
  }
  SymbolTableCollection symbols;
  module.walk([&](func::CallOp call) {
    matchCallee(
        call, symbols.lookupSymbolIn<func::FuncOp>(module, call.getCalleeAttr())
                  .getFunctionType());
  });
}

bool assay::settle(Program &program, Engine &engine, Redeclare redeclare) {
  ModuleOp module = *program.module;
  eraseCallersOfEntry(program);
  declareEffects(module);
  if (!runAndWiden(program, engine, redeclare))
    return false;
  reconcileTypes(module);
  ScopedDiagnosticHandler silence(module.getContext(), [](Diagnostic &) {});
  return succeeded(verify(module));
}
