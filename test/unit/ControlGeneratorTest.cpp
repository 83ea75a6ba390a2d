// Generated control flow and state: valid, truthful and varied.

#include "generators/Generator.h"
#include "generators/control/Control.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Support/DebugStringHelper.h"
#include "oracles/tensor/Compare.h"
#include "test/unit/InterpreterFixture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <map>

using namespace assay;
using namespace mlir;

namespace {

class ControlGenerator : public InterpreterFixture {
protected:
  Program generate(uint64_t seed) {
    Choices choices(seed);
    return generateProgram(*context, choices, {.control = 100, .graphs = 0});
  }

  void expectValid(const Program &program) {
    ASSERT_TRUE(succeeded(verify(*program.module)));
    ASSERT_FALSE(program.trials.empty());
    for (const Trial &trial : program.trials) {
      Outcome outcome = evaluate(program.entry, trial.input, engine);
      ASSERT_FALSE(outcome.error)
          << toString(outcome) << debugString(*program.module);
      EXPECT_EQ(outcome.misdeclared, "");
      EXPECT_EQ(gapBetween(outcome.results, trial.expected->results), Gap::None)
          << debugString(*program.module);
    }
  }
};

/// Whether an op holds or calls, however deep, an op on a variable or an
/// Assert.
bool reachesEffect(Operation *op, DenseSet<Operation *> &seen) {
  bool found = false;
  if (seen.insert(op).second)
    op->walk([&](Operation *inner) {
      StringRef name = inner->getName().getStringRef();
      found |= name.contains("Var") || name == "tf.Assert";
      inner->getAttrDictionary().walk([&](SymbolRefAttr callee) {
        found |= reachesEffect(
            SymbolTable::lookupNearestSymbolFrom(inner, callee), seen);
      });
    });
  return found;
}

TEST_F(ControlGenerator, ProgramsRunAsExpectedAndUseEveryOp) {
  llvm::StringSet<> names;
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    SCOPED_TRACE(seed);
    Program program = generate(seed);
    expectValid(program);
    program.module->walk([&](Operation *op) {
      StringRef name = op->getName().stripDialect();
      names.insert(name);
      DenseSet<Operation *> seen;
      if (name == "PartitionedCall" || name == "LegacyCall" ||
          op->getAttr("is_stateless") == BoolAttr::get(context.get(), true))
        EXPECT_FALSE(reachesEffect(op, seen)) << debugString(*program.module);
    });
  }
  for (StringRef name : llvm::split(
           "If IfRegion Case CaseRegion While WhileRegion call LegacyCall "
           "PartitionedCall StatefulPartitionedCall br cond_br Assert "
           "VarHandleOp AssignVariableOp AssignAddVariableOp ReadVariableOp "
           "VariableShape VarIsInitializedOp EmptyTensorList TensorListReserve "
           "TensorListFromTensor TensorListElementShape TensorListGetItem "
           "TensorListSetItem TensorListLength TensorListPopBack "
           "TensorListPushBack TensorListStack AssignSubVariableOp cluster "
           "launch constant",
           ' '))
    EXPECT_TRUE(names.contains(name)) << name.str();
}

TEST_F(ControlGenerator, DrawsEachClassOfProgram) {
  std::map<std::string, int> counts;
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    Program program = generate(seed);
    counts["entry that is called"] +=
        !SymbolTable::symbolKnownUseEmpty(program.entry, *program.module);
    program.module->walk([&](Operation *op) {
      StringRef name = op->getName().stripDialect();
      counts["predicate that is no scalar"] +=
          name == "If" &&
          cast<TensorType>(op->getOperand(0).getType()).hasRank() &&
          cast<TensorType>(op->getOperand(0).getType()).getRank() != 0;
      counts["list made in a region"] +=
          name == "TensorListReserve" && !isa<func::FuncOp>(op->getParentOp());
      counts["callee of several blocks"] +=
          name == "br" && op->getParentOp() != program.entry;
      if (name != "WhileRegion")
        return;
      Block &cond = op->getRegion(0).front();
      counts["carried flag"] += isa<BlockArgument>(cond.back().getOperand(0));
      counts["region that is one call"] += isa<func::CallOp>(cond.front());
    });
  }
  EXPECT_EQ(counts.size(), 6U);
  for (const auto &[what, count] : counts)
    EXPECT_GT(count, 0) << what;
}

TEST_F(ControlGenerator, EditsApplyToEditedPrograms) {
  size_t edits = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Program program = generate(seed);
    Choices choices(seed, 1);
    for (int round = 0; round < 6; ++round) {
      edits += addControl(program, choices, engine);
      expectValid(program);
    }
  }
  EXPECT_GT(edits, 500U);
}

} // namespace
