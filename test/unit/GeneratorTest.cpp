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
