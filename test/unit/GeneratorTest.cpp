// The systematic search, and the classes of programs that generation promises.

#include "generators/Generator.h"
#include "generators/Enumeration.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Support/DebugStringHelper.h"
#include "oracles/tensor/Compare.h"
#include "test/unit/InterpreterFixture.h"

#include <set>

using namespace assay;
using namespace mlir;

namespace {

using Systematic = InterpreterFixture;

TEST_F(Systematic, ProgramsAreValidAndOfTheSizeAsked) {
  for (unsigned ops : {5, 20, 60}) {
    std::vector<size_t> sizes;
    for (uint64_t index = 0; index < 6000 / ops; ++index) {
      Program program = systematicProgram(*context, 1, index, {.ops = ops});
      ASSERT_TRUE(succeeded(verify(*program.module)));
      ASSERT_FALSE(program.trials.empty());
      for (const Trial &trial : program.trials) {
        Outcome outcome = evaluate(program.entry, trial.input, engine);
        ASSERT_FALSE(outcome.error) << debugString(*program.module);
        ASSERT_EQ(outcome.misdeclared, "") << debugString(*program.module);
        ASSERT_EQ(gapBetween(outcome.results, trial.expected->results),
                  Gap::None);
      }
      sizes.push_back(countOps(*program.module));
    }
    llvm::sort(sizes);
    EXPECT_NEAR(sizes[sizes.size() / 2], ops + 1, 1);
  }
}

TEST_F(Systematic, FollowsFromSeedAndIndexAlone) {
  auto text = [&](uint64_t seed, uint64_t index) {
    return debugString(*systematicProgram(*context, seed, index).module);
  };
  std::string first = text(1, 7);
  EXPECT_NE(text(2, 7), first);
  EXPECT_NE(text(1, 8), first);
  EXPECT_EQ(text(1, 7), first);
}

TEST_F(Systematic, HonoursTheVeto) {
  auto isUnwanted = [](Operation *op) {
    return llvm::is_contained({"Mul", "Cast", "ConcatV2"},
                              op->getName().stripDialect());
  };
  for (uint64_t index = 0; index < 300; ++index) {
    Program program =
        systematicProgram(*context, 1, index, {.veto = isUnwanted});
    program.entry.walk([&](Operation *op) { EXPECT_FALSE(isUnwanted(op)); });
  }
}

StringRef nameOf(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op->getName().stripDialect() : "";
}

bool joinsSiblingsAndAnOddOne(Operation *op) {
  return nameOf(op->getResult(0)) == "ConcatV2" && op->getNumOperands() == 4 &&
         nameOf(op->getOperand(0)) == "Sub" &&
         nameOf(op->getOperand(1)) == "Sub" &&
         nameOf(op->getOperand(2)) != "Sub";
}

bool mapsAllParts(Operation *op) {
  auto names = llvm::map_to_vector(
      op->getUsers(), [](Operation *user) { return user->getName(); });
  return nameOf(op->getResult(0)) == "Unpack" && names.size() > 1 &&
         llvm::all_equal(names) && names[0].stripDialect() == "Neg";
}

bool broadcastsByHand(Operation *op) {
  auto type = dyn_cast<RankedTensorType>(op->getResultTypes()[0]);
  return type && type.getRank() == 6 && op->getNumOperands() == 2 &&
         nameOf(op->getOperand(1)) == "Tile";
}

bool slicesAPartlyKnownShape(Operation *op) {
  if (nameOf(op->getResult(0)) != "StridedSlice" ||
      nameOf(op->getOperand(0)) != "Shape")
    return false;
  auto type = dyn_cast<RankedTensorType>(
      op->getOperand(0).getDefiningOp()->getOperand(0).getType());
  return type && type.getNumDynamicDims() == 1 && type.getRank() > 2;
}

bool holdsBothZerosOnly(Operation *op) {
  DenseFPElementsAttr numbers;
  return matchPattern(op, m_Constant(&numbers)) && !numbers.isSplat() &&
         !numbers.empty() &&
         llvm::all_of(numbers, [](const APFloat &x) { return x.isZero(); });
}

bool veilsAConstant(Operation *op) {
  return nameOf(op->getResult(0)) == "Snapshot" &&
         nameOf(op->getOperand(0)) == "Const" &&
         isa<UnrankedTensorType>(op->getResultTypes()[0]);
}

using Classes = InterpreterFixture;

TEST_F(Classes, ComeUpInRandomAndInSystematicPrograms) {
  constexpr std::array kClasses = {
      joinsSiblingsAndAnOddOne, mapsAllParts,       broadcastsByHand,
      slicesAPartlyKnownShape,  holdsBothZerosOnly, veilsAConstant};
  for (bool systematic : {false, true}) {
    std::array<int, kClasses.size()> counts = {};
    for (uint64_t index = 0; index < 3000; ++index) {
      Choices choices(1, index);
      Program program =
          systematic
              ? systematicProgram(*context, 1, index)
              : generateProgram(*context, choices, {.control = 0, .graphs = 0});
      for (Operation &op : program.entry.front().without_terminator())
        for (auto [isOfClass, count] : llvm::zip_equal(kClasses, counts))
          count += isOfClass(&op);
    }
    for (auto [which, count] : llvm::enumerate(counts))
      EXPECT_GE(count, 3) << "class " << which << ", systematic " << systematic;
  }
}

TEST(Enumeration, VisitsEachChainOnceBeforeAnyTwice) {
  for (Tier tier :
       {Tier::Singles, Tier::KinPairs, Tier::KinTriples, Tier::AllPairs}) {
    std::set<const Chain *> seen;
    for (uint64_t position = 0; position < chainsOf(tier).size(); ++position)
      seen.insert(variantAt(tier, 5, position).chain);
    EXPECT_GT(seen.size(), 100U);
    EXPECT_EQ(seen.size(), chainsOf(tier).size());
  }
}

TEST(Enumeration, VisitsEveryVariantOfAChain) {
  constexpr size_t kPlacesOfAType = size_t(7) * 6 * 6 * 4 * 4,
                   kVariantsOfAType = size_t(5) * 6 * 5 * 4 * 2;
  size_t chains = chainsOf(Tier::KinPairs).size();
  size_t types = variantAt(Tier::KinPairs, 5, 0).chain->types.members().size();
  std::set<std::tuple<DType, std::optional<Filling>, Relation, Outline, Typing,
                      bool>>
      seen;
  for (uint64_t turn = 0; turn < types * kPlacesOfAType; ++turn) {
    Variant v = variantAt(Tier::KinPairs, 5, turn * chains);
    seen.emplace(v.type, v.filling, v.relation, v.outline, v.typing,
                 v.startsFromConstant);
  }
  EXPECT_EQ(seen.size(), types * kVariantsOfAType);
}

TEST(Enumeration, KnowsWhichOpsCanFeedWhich) {
  auto typesOf = [](StringRef first, StringRef second) {
    for (const Chain &chain : chainsOf(Tier::AllPairs))
      if (chain.ops[0]->op->name == first && chain.ops[1]->op->name == second)
        return chain.types;
    return TypeSet();
  };
  EXPECT_TRUE(typesOf("Less", "LogicalNot").contains(DType::F32));
  EXPECT_TRUE(typesOf("Sqrt", "LogicalNot").empty());
  EXPECT_FALSE(typesOf("Neg", "Sqrt").contains(DType::I32));
}

} // namespace
