// Each reduction alone, with the goal of keeping some words in the text.

#include "oracles/tensor/TensorIR.h"
#include "test/triage/TriageFixture.h"
#include "triage/GuiltyOp.h"
#include "triage/reduce/Reducer.h"

using namespace assay;
using llvm::StringRef;

namespace {

struct KeepWords final : Goal {
  std::optional<size_t>
  choose(llvm::MutableArrayRef<Program> candidates) override {
    for (auto [index, candidate] : llvm::enumerate(candidates)) {
      ++asked;
      EXPECT_TRUE(verifies(*candidate.module));
      if (mustRun)
        EXPECT_FALSE(runFirstTrial(candidate, candidate.entry, nullptr).error);
      std::string text =
          printProgram(*candidate.module, "", firstInput(candidate));
      if (llvm::all_of(words, [&](StringRef word) {
            return StringRef(text).contains(word);
          }))
        return index;
    }
    return std::nullopt;
  }
  bool interrupted() const override { return asked >= patience; }

  std::vector<StringRef> words;
  bool mustRun = true;
  size_t asked = 0, patience = SIZE_MAX;
};

class Reducing : public TriageFixture {
protected:
  /// Applies the named reduction, and gives the ops that are left.
  std::string apply(StringRef name, std::vector<StringRef> words) {
    goal.words = std::move(words);
    for (auto list :
         {coneReductions(), structuralReductions(), polishingReductions()})
      for (const Reduction &reduction : list)
        if (reduction.name == name)
          EXPECT_TRUE(reduce(program, reduction, goal, nullptr));
    return opNamesOf(*program.module);
  }
  std::string input(size_t index) {
    return toString(firstInput(program)[index]);
  }
  size_t functions() {
    return program.module->getBody()->getOperations().size();
  }

  Program chainOf(int length) {
    std::string text = "func.func @main(%0: !f) -> !f {\n";
    for (int i = 1; i <= length; ++i)
      text += llvm::formatv("%{0} = \"tf.{1}\"(%{2}) : (!f) -> !f\n", i,
                            i == length / 3 ? "Square" : "Neg", i - 1);
    return parse(text + llvm::formatv("return %{0} : !f }", length).str(),
                 {"3"});
  }

  KeepWords goal;
  Program program = parse(R"(func.func @main(%x: !f, %y: !f) -> (!f, !f) {
    %0 = "tf.Neg"(%x) : (!f) -> !f
    %1 = "tf.Abs"(%0) : (!f) -> !f
    %2 = "tf.Square"(%1) : (!f) -> !f
    %3 = "tf.Floor"(%2) : (!f) -> !f
    %4 = "tf.Ceil"(%y) : (!f) -> !f
    return %3, %4 : !f, !f })",
                          {"3", "5"});
};

constexpr StringRef kLoop = R"(func.func @main(%go: !b, %x: !f, %y: !f) -> !f {
  %0:3 = "tf.While"(%go, %x, %y) {cond = @c, body = @b, is_stateless = true} : (!b, !f, !f) -> (!b, !f, !f)
  return %0#1 : !f }
func.func private @c(%go: !b, %x: !f, %y: !f) -> !b { return %go : !b }
func.func private @b(%go: !b, %x: !f, %y: !f) -> (!b, !f, !f) {
  %0 = "tf.LogicalNot"(%go) : (!b) -> !b
  %1 = "tf.Square"(%x) : (!f) -> !f
  %2 = "tf.Neg"(%y) : (!f) -> !f
  return %0, %1, %2 : !b, !f, !f })";

constexpr StringRef kCase = R"(func.func @main(%i: !i, %x: !f) -> !f {
  %0 = "tf.CaseRegion"(%i) ({
    %1 = "tf.Neg"(%x) : (!f) -> !f
    "tf.Yield"(%1) : (!f) -> () }, {
    %1 = "tf.Abs"(%x) : (!f) -> !f
    "tf.Yield"(%1) : (!f) -> () }) {is_stateless = true} : (!i) -> !f
  return %0 : !f })";

constexpr StringRef kGraph = R"(func.func @main(%x: !f) -> !f {
  %0 = tf_executor.graph {
    %a, %c = tf_executor.island wraps "tf.Neg"(%x) : (!f) -> !f
    %b, %d = tf_executor.island(%c) wraps "tf.Abs"(%a) : (!f) -> !f
    tf_executor.fetch %b : !f }
  return %0 : !f })";

TEST_F(Reducing, ConeIsFedTheValuesThatItSaw) {
  EXPECT_EQ(apply("cone", {"Square", "Abs"}), "tf.Abs tf.Square");
  EXPECT_EQ(input(0), "float32[] [-3.0]");
}

TEST_F(Reducing, ConeComesOutOfALoop) {
  program = parse(kLoop, {"true", "2", "3"});
  EXPECT_EQ(apply("cone", {"Square"}), "tf.Square");
  EXPECT_EQ(functions(), 1U);
}

TEST_F(Reducing, DropOps) {
  EXPECT_EQ(apply("drop-ops", {"Square"}), "tf.Square");
  EXPECT_EQ(input(0), "float32[] [3.0]");
}

TEST_F(Reducing, DropOpsTakesFewStepsOnALiveChain) {
  program = chainOf(1000);
  EXPECT_EQ(apply("drop-ops", {"Square"}), "tf.Square");
  EXPECT_LT(goal.asked, 150U);
}

TEST_F(Reducing, DropOpsThatAreUnknown) {
  program = parse(R"(func.func @main(%x: !f) -> !f {
    %0 = "tf.Mystery"(%x) : (!f) -> !f
    %1 = "tf.Riddle"(%0) : (!f) -> !f
    %2 = "tf.Enigma"(%1) : (!f) -> !f
    return %2 : !f })",
                  {"1"});
  goal.mustRun = false;
  EXPECT_EQ(apply("drop-ops", {"Riddle"}), "tf.Riddle");
}

TEST_F(Reducing, DropOpsOfAGraph) {
  program = parse(kGraph, {"1"});
  EXPECT_EQ(apply("drop-ops", {"Abs", "graph"}),
            "tf.Abs tf_executor.graph tf_executor.island");
}

TEST_F(Reducing, RaiseGraph) {
  program = parse(kGraph, {"1"});
  EXPECT_EQ(apply("raise-graph", {}), "tf.Abs tf.Neg");
}

TEST_F(Reducing, DropResults) {
  EXPECT_EQ(apply("drop-results", {"Ceil"}), "tf.Ceil");
  EXPECT_EQ(input(0), "float32[] [5.0]");
}

TEST_F(Reducing, ReturnEarlierValue) {
  EXPECT_EQ(apply("return-earlier-value", {"Abs"}), "tf.Abs tf.Neg");
}

TEST_F(Reducing, BypassOp) {
  EXPECT_EQ(apply("bypass-op", {"Neg", "Floor"}), "tf.Floor tf.Neg");
}

TEST_F(Reducing, CutToConstant) {
  EXPECT_EQ(apply("cut-to-constant", {"Floor", "Ceil", "9.0"}),
            "tf.Ceil tf.Floor");
}

TEST_F(Reducing, NoConstantIsMadeUpForAnOpOffThePath) {
  program = parse(
      R"(func.func @main(%p: tensor<i1>, %x: tensor<3xf32>) -> tensor<3xf32> {
    %0 = "tf.Abs"(%x) : (tensor<3xf32>) -> tensor<3xf32>
    %r = "tf.IfRegion"(%p) ({
      "tf.Yield"(%0) : (tensor<3xf32>) -> ()
    }, {
      %1 = "tf.Neg"(%x) : (tensor<3xf32>) -> tensor<*xf32>
      %2 = "tf.Floor"(%1) : (tensor<*xf32>) -> tensor<3xf32>
      "tf.Yield"(%2) : (tensor<3xf32>) -> ()
    }) {is_stateless = true} : (tensor<i1>) -> tensor<3xf32>
    return %r : tensor<3xf32> })",
      {"true", "[1, 2, 3]"});
  EXPECT_EQ(apply("cut-to-constant", {"IfRegion", "Floor"}),
            "tf.Floor tf.IfRegion tf.Neg");
}

TEST_F(Reducing, DropUnused) {
  program = parse(R"(func.func @main(%x: !f, %y: !f) -> !f { return %y : !f }
    func.func @one() { return }
    func.func @two() { return })",
                  {"1", "2"});
  apply("drop-unused", {});
  EXPECT_EQ(functions(), 1U);
  EXPECT_EQ(input(0), "float32[] [2.0]");
}

TEST_F(Reducing, InlineABranchOrALoop) {
  program = parse(kCase, {"0", "1"});
  EXPECT_EQ(apply("inline", {"Abs"}), "tf.Abs");
  program = parse(kLoop, {"true", "2", "3"});
  EXPECT_EQ(apply("inline", {"Square"}), "tf.LogicalNot tf.Neg tf.Square");
  EXPECT_EQ(functions(), 1U);
}

TEST_F(Reducing, EnterFunction) {
  program = parse(kLoop, {"true", "2", "3"});
  EXPECT_EQ(apply("enter-function", {"Square"}),
            "tf.LogicalNot tf.Neg tf.Square");
  EXPECT_EQ(input(2), "float32[] [3.0]");
}

TEST_F(Reducing, DropBranch) {
  program = parse(kCase, {"0", "1"});
  EXPECT_EQ(apply("drop-branch", {"Abs"}), "tf.Abs tf.CaseRegion");
}

TEST_F(Reducing, DropPassedValueKeepsTheLoopFinite) {
  program = parse(kLoop, {"true", "2", "3"});
  EXPECT_EQ(apply("drop-passed-value", {"Square"}),
            "tf.LogicalNot tf.Square tf.While");
}

TEST_F(Reducing, DropBlocks) {
  program = parse(R"(func.func @main(%c: !b, %x: !f) -> !f {
    %0 = tensor.extract %c[] : !b
    cf.cond_br %0, ^a, ^b(%x : !f)
  ^a:
    %1 = "tf.Neg"(%x) : (!f) -> !f
    cf.br ^b(%1 : !f)
  ^b(%y: !f):
    return %y : !f })",
                  {"true", "1"});
  EXPECT_EQ(apply("drop-blocks", {"Neg"}), "tf.Neg");
  EXPECT_TRUE(program.entry.getBody().hasOneBlock());
}

TEST_F(Reducing, DropOperandMendsTheResultType) {
  program = parse(R"(func.func @main(%x: !f) -> tensor<3xf32> {
    %0 = "tf.Pack"(%x, %x, %x) : (!f, !f, !f) -> tensor<3xf32>
    return %0 : tensor<3xf32> })",
                  {"1"});
  apply("drop-operand", {"Pack", "(tensor<f32>"});
  EXPECT_EQ(cast<mlir::ShapedType>(program.entry.getResultTypes()[0])
                .getNumElements(),
            1);
}

TEST_F(Reducing, ShrinkAttributes) {
  program = parse(R"(func.func @main(%x: !f) -> !f {
    %0 = "tf.Neg"(%x) {device = "cpu", mask = 7} : (!f) -> !f
    return %0 : !f })",
                  {"1"});
  apply("shrink-attributes", {"mask"});
  mlir::Operation &op = program.entry.front().front();
  EXPECT_FALSE(op.hasAttr("device"));
  EXPECT_EQ(op.getAttrOfType<mlir::IntegerAttr>("mask").getInt(), 0);
}

TEST_F(Reducing, ShapesTypesAndNumbers) {
  constexpr StringRef kText = R"(func.func @main(%x: tensor<2x?xf32>) -> !u {
    %0 = "tf.Neg"(%x) : (tensor<2x?xf32>) -> !u
    return %0 : !u })";
  program = parse(kText, {"[[4, 5.5], [6, 7]]"});
  apply("shrink-shapes", {"5.5"});
  EXPECT_EQ(input(0), "float32[] [5.5]");
  program = parse(kText, {"[[4, 5.5], [6, 7]]"});
  apply("simplify-numbers", {"5.5"});
  EXPECT_EQ(input(0), "float32[2,2] [1.0, 5.5, 1.0, 1.0]");
  apply("make-types-static", {});
  EXPECT_TRUE(cast<mlir::ShapedType>(program.entry.getResultTypes()[0])
                  .hasStaticShape({2, 2}));
}

TEST_F(Reducing, AnInterruptKeepsTheBestSoFar) {
  program = chainOf(64);
  goal.patience = 4;
  apply("drop-ops", {"Square"});
  EXPECT_GT(countOps(*program.module), 1U);
  EXPECT_LT(countOps(*program.module), 64U);
}

} // namespace
