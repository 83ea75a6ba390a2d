// How the judge names the difference between two versions of a function.

#include "oracles/judge/Judge.h"
#include "generators/Inputs.h"
#include "lib/dialect/Dialects.h"
#include "mlir/Parser/Parser.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/judge/Invariants.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

using namespace assay;

namespace {

/// Kernels on which every op gives ones, so that they disown any difference.
struct AgreeableKernels final : Engine {
  Tensors run(const OpCall &call) override {
    return {Tensor::vector(DType::F32, {1, 1, 1, 1})};
  }
};

class JudgeTest : public testing::Test {
protected:
  /// A function of `x` and `y`, from postfix words such as `x y Sqrt Div`.
  mlir::OwningOpRef<mlir::ModuleOp> build(llvm::StringRef postfix) {
    constexpr llvm::StringLiteral kUnary[] = {"Sqrt",       "Rsqrt", "Floor",
                                              "Neg",        "Exp",   "Log",
                                              "Reciprocal", "Sin",   "Sign"};
    std::string body;
    std::vector<std::string> stack;
    for (llvm::StringRef word : llvm::split(postfix, ' ')) {
      if (word == "x" || word == "y") {
        stack.push_back("%" + word.str());
        continue;
      }
      std::string result = "%v" + std::to_string(body.size());
      if (llvm::isDigit(word[0]) || word[0] == '(') {
        body += llvm::formatv(
            "{0} = \"tf.Const\"() {{value = dense<{1}> : !t} : () -> !t\n",
            result, word);
      } else {
        size_t arity = llvm::is_contained(kUnary, word) ? 1 : 2;
        body += llvm::formatv(
            "{0} = \"tf.{1}\"({2}) : ({3}) -> !t\n", result, word,
            llvm::join(llvm::ArrayRef(stack).take_back(arity), ", "),
            arity == 1 ? "!t" : "!t, !t");
        stack.resize(stack.size() - arity);
      }
      stack.push_back(result);
    }
    return mlir::parseSourceString<mlir::ModuleOp>(
        "!t = tensor<4x" + element +
            ">\nfunc.func @main(%x: !t, %y: !t) -> !t {\n" + body + "return " +
            stack.back() + " : !t }",
        context.get());
  }

  std::string judge(llvm::StringRef before, llvm::StringRef after,
                    Engine *kernels = nullptr) {
    Program program{build(before)};
    program.entry = program.module->lookupSymbol<mlir::func::FuncOp>("main");
    ConcreteDomain numbers;
    ReferenceEngine reference(numbers);
    Choices choices(1);
    program.trials = inventTrials(program.entry, reference, choices);
    Verdict verdict = Judge(kernels).compare(program, *build(after));
    return (verdict.kind ? nameOf(*verdict.kind) : nameOf(verdict.status))
        .str();
  }

  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::string element = "f32";
};

} // namespace

TEST_F(JudgeTest, ExactRewritesPass) {
  EXPECT_EQ(judge("x y Neg AddV2", "x y Sub"), "passed");
  EXPECT_EQ(judge("x y Mul", "y x Mul"), "passed");
}

TEST_F(JudgeTest, WrongValuesAreFindings) {
  EXPECT_EQ(judge("x y Sub", "y x Sub"), "value");
  EXPECT_EQ(judge("x y Sqrt TruncateDiv", "x y Rsqrt Mul"), "value");
  EXPECT_EQ(judge("x 1.00001 Mul", "x"), "value");
}

TEST_F(JudgeTest, NanAndInfiniteInputsCount) {
  EXPECT_EQ(judge("x x Sub", "0.0"), "value");
  EXPECT_EQ(judge("x 0.0 Mul", "0.0"), "value");
}

TEST_F(JudgeTest, AComplexQuotientByZeroIsNoRounding) {
  element = "complex<f32>";
  EXPECT_EQ(judge("x (0.0,0.0) DivNoNan", "x (0.0,0.0) Div"), "value");
  EXPECT_EQ(judge("x y Sqrt Div", "x y Rsqrt Mul"), "rounding");
}

TEST_F(JudgeTest, OverflowAndUnderflowAreRounding) {
  EXPECT_EQ(judge("x Exp Log", "x"), "rounding");
  EXPECT_EQ(judge("x Reciprocal Reciprocal", "x"), "rounding");
  EXPECT_EQ(judge("x 1.0 Mul", "x"), "rounding");
}

TEST_F(JudgeTest, RoundingStaysRoundingWhenBlownUp) {
  for (std::string tail :
       {" Floor", " 1.0e+30 Mul Sin", " x y Sqrt Div Sub Sign",
        " x y Sqrt Div Sub Reciprocal", " 1.0 FloorMod"})
    EXPECT_EQ(judge("x y Sqrt Div" + tail, "x y Rsqrt Mul" + tail), "rounding")
        << tail;
  EXPECT_EQ(judge("x 1.0e+30 AddV2 1.0e+30 Sub", "x"), "rounding");
}

TEST_F(JudgeTest, ASignedZeroStaysOneWhenBlownUp) {
  EXPECT_EQ(judge("x 0.0 AddV2", "x"), "signed-zero");
  EXPECT_EQ(judge("x 0.0 AddV2 Reciprocal", "x Reciprocal"), "signed-zero");
}

TEST_F(JudgeTest, AFoldedReciprocalMayUnderflow) {
  EXPECT_EQ(judge("x Sin 9.0 Mul 3.0e+38 Div", "x Sin 9.0 Mul 0.0 Mul"),
            "rounding");
  EXPECT_EQ(judge("x Sin 9.0 Mul 3.0e+30 Div", "x Sin 9.0 Mul 0.0 Mul"),
            "value");
}

TEST_F(JudgeTest, RoundingDoesNotHideAFault) {
  EXPECT_EQ(judge("x y Sqrt Div y Sub", "x y Rsqrt Mul y AddV2"), "value");
}

TEST_F(JudgeTest, TheKernelsHaveTheLastWord) {
  AgreeableKernels kernels;
  EXPECT_EQ(judge("x y Sub", "y x Sub", &kernels), "passed");
}

TEST_F(JudgeTest, AnOpThatCannotRunIsNeverAPass) {
  EXPECT_EQ(judge("x y Igamma", "x y Igamma"), "inconclusive");
  EXPECT_EQ(judge("x y Sub", "x y Igamma"), "inconclusive");
}

TEST_F(JudgeTest, SameProgramTellsOperandsApart) {
  EXPECT_TRUE(areSameProgram(*build("x 2.0 Sub"), *build("x 2.0 Sub")));
  EXPECT_FALSE(areSameProgram(*build("x 2.0 Sub"), *build("x 3.0 Sub")));
  EXPECT_FALSE(areSameProgram(*build("x y Sub"), *build("y x Sub")));
}
