// What the TensorFlow target sees of its own code, and its shared context.

#include "fuzzers/CoverageTable.h"
#include "generators/Generator.h"
#include "lib/dialect/Dialects.h"
#include "oracles/judge/Invariants.h"
#include "targets/Pipeline.h"
#include "targets/Target.h"
#include "targets/tensorflow/Disassembler.h"
#include "triage/ProgramFile.h"

#include <gmock/gmock.h>

using namespace assay;
using namespace mlir;
using testing::ElementsAre;
using testing::IsEmpty;

namespace {

TEST(Disassembler, FindsBlocksAndReturns) {
  // test %edi,%edi; je 6; inc %eax; ret
  const uint8_t code[] = {0x85, 0xff, 0x74, 0x02, 0xff, 0xc0, 0xc3};
  std::optional<ControlFlow> flow = Disassembler().read(code);
  ASSERT_TRUE(flow);
  EXPECT_THAT(flow->blocks, ElementsAre(0, 4, 6));
  EXPECT_THAT(flow->returns, ElementsAre(6));
}

TEST(Disassembler, RefusesAJumpIntoAnInstruction) {
  const uint8_t code[] = {0x74, 0x01, 0xff, 0xc0, 0xc3};
  EXPECT_FALSE(Disassembler().read(code));
}

class Coverage : public testing::Test {
protected:
  void SetUp() override {
    if (llvm::Error error = makeTarget({}).moveInto(target))
      GTEST_SKIP() << "skipped: " << toString(std::move(error));
  }

  /// `outer(inner(x, y))`.
  ModuleOp pair(StringRef inner, StringRef outer) {
    std::string text = llvm::formatv(R"(
      func.func @main(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {{
        %0 = "tf.{0}"(%x, %y) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
        %1 = "tf.{1}"(%0) : (tensor<2xi32>) -> tensor<2xi32>
        return %1 : tensor<2xi32>
      })",
                                     inner, outer);
    return *programs.emplace_back(parseProgram(text, *context))->module;
  }

  /// The patterns that were tried, with a star on those that fired.
  std::vector<std::string> patternsOf(const Compiled &output) {
    ArrayRef<CodeUnit> units = target->watchCoverage();
    llvm::DenseSet<uint64_t> features;
    for (uint32_t block : output.reached)
      features.insert(featureOfBlock(units, block));
    std::vector<std::string> names;
    for (auto [unit, reached, fired] : tabulate(units, features))
      if (unit->group == CodeUnit::Group::Pattern && reached)
        names.push_back(unit->name + (fired ? "*" : ""));
    return names;
  }

  std::unique_ptr<MLIRContext> context = makeContext();
  std::vector<std::optional<Program>> programs;
  std::unique_ptr<Target> target;
};

TEST_F(Coverage, IsPinnedToTheProgramThatCausedIt) {
  ASSERT_FALSE(target->watchCoverage().empty());
  for (StringRef pipeline : {"canonicalize", "func.func(canonicalize)"}) {
    std::vector<Compiled> outputs =
        target->compile({pair("BitwiseOr", "Abs"), pair("BitwiseOr", "Square"),
                         pair("BitwiseOr", "Abs"), pair("Sub", "Square")},
                        pipeline);
    EXPECT_THAT(patternsOf(outputs[0]),
                testing::Not(testing::Contains("SquareOfSub")));
    EXPECT_THAT(patternsOf(outputs[1]), ElementsAre("SquareOfSub"));
    EXPECT_THAT(patternsOf(outputs[2]), IsEmpty());
    EXPECT_THAT(patternsOf(outputs[3]), testing::Contains("SquareOfSub*"));
  }
}

TEST_F(Coverage, RetiredBlocksStaySilentInAFreshProcessToo) {
  ASSERT_FALSE(target->watchCoverage().empty());
  ModuleOp module = pair("Sub", "Square");
  Compiled first = target->compileOne(module, kCanonicalize);
  EXPECT_THAT(patternsOf(first), testing::Contains("SquareOfSub*"));
  target->retire(first.reached);
  EXPECT_THAT(patternsOf(target->compileOne(module, kCanonicalize)), IsEmpty());
  target->recycle();
  EXPECT_THAT(patternsOf(target->compileOne(module, kCanonicalize)), IsEmpty());
}

TEST_F(Coverage, BreakpointsAndASharedContextChangeNoOutput) {
  std::unique_ptr<Target> plain = llvm::cantFail(makeTarget({}));
  ASSERT_FALSE(target->watchCoverage().empty());
  // Well past the call from which the context is shared.
  for (uint64_t index = 0; index < 60; ++index) {
    Choices choices(7, index);
    Program program = generateProgram(*context, choices);
    Compiled watched = target->compileOne(*program.module, kDefaultPipeline);
    target->retire(watched.reached);
    if (index < 40)
      continue;
    Compiled fresh = plain->compileAfresh(*program.module, kDefaultPipeline);
    ASSERT_EQ(watched.status, fresh.status) << index;
    EXPECT_TRUE(!fresh.module || areSameProgram(*watched.module, *fresh.module))
        << index;
  }
}

} // namespace
