// The prover against compilers that are known to be wrong.

#include "fuzzers/Campaign.h"
#include "lib/dialect/Dialects.h"
#include "lib/transforms/Compiler.h"
#include "mlir/IR/TypeUtilities.h"
#include "oracles/solver/Prover.h"
#include "targets/Pipeline.h"
#include "test/planted/PlantedFaults.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

TEST(Proofs, NoPlantedFaultIsProved) {
  constexpr uint64_t kProgramsPerFault = 150;
  Prover prover;
  size_t faults = 0;
  for (auto [index, fault] : llvm::enumerate(plantedFaults())) {
    std::unique_ptr<MLIRContext> context = makeContext();
    std::unique_ptr<Target> target = makeFaultyTarget(fault);
    std::string pipeline = llvm::cantFail(target->prepare(kDefaultPipeline));
    for (uint64_t seed = 0; seed < kProgramsPerFault; ++seed) {
      Choices choices(seed, index);
      Program program = generateProgram(*context, choices);
      auto [output, verdict] =
          Examiner(*target).examine(program, pipeline, /*invariants=*/false);
      if (!verdict.isFault() || !output.module)
        continue;
      faults += verdict.status == Verdict::Status::Finding;
      // No sample may stand in for the proof's own care.
      Proof proof = prover.prove(program.entry, program.entryIn(*output.module),
                                 *verdict.input,
                                 {.effort = 90'000,
                                  .shapes = 1,
                                  .trips = 16,
                                  .samples = 0,
                                  .explainDifferences = false});
      EXPECT_NE(proof.status, Proof::Proved) << fault.name << ", seed " << seed;
    }
  }
  EXPECT_GT(faults, 10U);
}

/// Rewrites -x to 0 - x, but leaves one 32-bit value as it is.
struct NegSparesOneValue : RewritePattern {
  explicit NegSparesOneValue(MLIRContext *context)
      : RewritePattern("tf.Neg", /*benefit=*/10, context) {
    setDebugName("NegSparesOneValue");
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const final {
    Value x = op->getOperand(0);
    auto type = cast<TensorType>(x.getType());
    if (!type.getElementType().isSignlessInteger(32))
      return failure();
    auto make = [&](StringRef name, ValueRange operands, Type result,
                    ArrayRef<NamedAttribute> attrs = {}) {
      return rewriter
          .create(op->getLoc(), rewriter.getStringAttr(name), operands, result,
                  attrs)
          ->getResult(0);
    };
    auto number = [&](int32_t value) {
      auto scalar = RankedTensorType::get({}, type.getElementType());
      return make("tf.Const", {}, scalar,
                  rewriter.getNamedAttr("value",
                                        DenseElementsAttr::get(scalar, value)));
    };
    Value spared = make("tf.Equal", {x, number(0x1b873593)},
                        type.cloneWith(std::nullopt, rewriter.getI1Type()));
    Value negated = make("tf.Sub", {number(0), x}, type);
    rewriter.replaceOp(
        op, make("tf.SelectV2", {spared, x, negated}, op->getResultTypes()[0]));
    return success();
  }
};

TEST(Proofs, ACampaignFindsAFaultOfOneValue) {
  SmallString<128> folder;
  ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("assay-proof", folder));
  llvm::scope_exit cleanUp(
      [&] { EXPECT_FALSE(llvm::sys::fs::remove_directories(folder)); });
  auto makeTarget = []() -> std::unique_ptr<Target> {
    return std::make_unique<BuiltinTarget>(
        RuleSet::Default, [](Compiler &compiler) {
          compiler.addPatterns([](RewritePatternSet &set) {
            set.add<NegSparesOneValue>(set.getContext());
          });
        });
  };
  auto campaign = llvm::cantFail(Campaign::open(
      {.folder = folder.str().str(),
       .makeTarget = makeTarget,
       .targetName = "builtin",
       .pipelines = {llvm::cantFail(makeTarget()->prepare(kCanonicalize))},
       .runs = 2'000'000,
       .seed = 1}));
  bool found = false;
  llvm::cantFail(
      campaign->run({.onNewFinding = [&](const FindingSummary &finding) {
        if (finding.verdict.cause != "NegSparesOneValue")
          return;
        EXPECT_EQ(finding.verdict.kind, Kind::Value);
        found = true;
        campaign->requestStop();
      }}));
  EXPECT_TRUE(found);
  EXPECT_GT(campaign->stats().solver.refuted, 0U);
}

} // namespace
