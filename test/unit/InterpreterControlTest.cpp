// Branches, loops, calls, Asserts and Placeholders in the interpreter.

#include "mlir/Support/DebugStringHelper.h"
#include "oracles/judge/Judge.h"
#include "oracles/tensor/Compare.h"
#include "test/unit/InterpreterFixture.h"
#include "llvm/Support/FormatVariadic.h"

using namespace assay;

namespace {

using InterpreterControl = InterpreterFixture;

const std::string kBranches = R"(
  func.func private @negate(%x: !i) -> !i {
    %r = "tf.Neg"(%x) : (!i) -> !i
    return %r : !i
  }
  func.func private @square(%x: !i) -> !i {
    %r = "tf.Mul"(%x, %x) : (!i, !i) -> !i
    return %r : !i
  })";

TEST_F(InterpreterControl, IfTakesAnyTensorAsItsPredicate) {
  load(kBranches + R"(func.func @main(%c: !any, %x: !i) -> !i {
    %r = "tf.If"(%c, %x) {then_branch = @negate, else_branch = @square, is_stateless = true} : (!any, !i) -> !i
    return %r : !i })");
  EXPECT_EQ(show({number(7), number(3)}), "int32[] [-3]");
  EXPECT_EQ(show({number(0), number(3)}), "int32[] [9]");
  EXPECT_EQ(show({numbers({0}), number(3)}), "int32[] [-3]");
  EXPECT_EQ(show({numbers({}), number(3)}), "int32[] [9]");
}

TEST_F(InterpreterControl, CaseOutOfRangeTakesTheLastBranch) {
  load(kBranches + R"(func.func @main(%k: !i, %x: !i) -> (!i, !i) {
    %r = "tf.Case"(%k, %x) {branches = [@negate, @square], is_stateless = true} : (!i, !i) -> !i
    %s = "tf.CaseRegion"(%k) ({ "tf.Yield"(%x) : (!i) -> () }, { "tf.Yield"(%k) : (!i) -> () }) {is_stateless = true} : (!i) -> !i
    return %r, %s : !i, !i })");
  EXPECT_EQ(show({number(0), number(3)}), "int32[] [-3]; int32[] [3]");
  EXPECT_EQ(show({number(5), number(3)}), "int32[] [9]; int32[] [5]");
  EXPECT_EQ(show({number(-1), number(3)}), "int32[] [9]; int32[] [-1]");
}

TEST_F(InterpreterControl, TheEngineDecidesPredicates) {
  struct Contrary final : Engine {
    Tensors run(const OpCall &) override { return {}; }
    bool decide(const Tensor &predicate) override {
      return !Engine::decide(predicate);
    }
  } contrary;
  load(R"(func.func @main(%c: !b, %x: !i, %y: !i) -> !i {
    %r = "tf.IfRegion"(%c) ({ "tf.Yield"(%x) : (!i) -> () }, { "tf.Yield"(%y) : (!i) -> () }) {is_stateless = true} : (!b) -> !i
    return %r : !i })");
  Input input = {flag(true), number(1), number(2)};
  EXPECT_EQ(show(input), "int32[] [1]");
  EXPECT_EQ(toString(evaluate(entry, input, contrary)), "int32[] [2]");
}

/// Counts down from `n`, and replaces a vector of two by one of three.
std::string reshapingLoop(const char *result, const char *attribute) {
  return llvm::formatv(R"(func.func @main(%n: !i) -> {0} {{
    %one = "tf.Const"() {{value = dense<1> : !i} : () -> !i
    %two = "tf.Const"() {{value = dense<2> : tensor<2xi32>} : () -> tensor<2xi32>
    %r:2 = "tf.WhileRegion"(%n, %two) ({{
    ^bb0(%i: !i, %v: !any):
      %go = "tf.ToBool"(%i) : (!i) -> !b
      "tf.Yield"(%go) : (!b) -> ()
    }, {{
    ^bb0(%i: !i, %v: !any):
      %next = "tf.Sub"(%i, %one) : (!i, !i) -> !i
      %three = "tf.Const"() {{value = dense<3> : tensor<3xi32>} : () -> tensor<3xi32>
      %loose = "tf.Cast"(%three) : (tensor<3xi32>) -> !any
      "tf.Yield"(%next, %loose) : (!i, !any) -> ()
    }) {{is_stateless = true, {1}} : (!i, tensor<2xi32>) -> (!i, {0})
    return %r#1 : {0} })",
                       result, attribute);
}

TEST_F(InterpreterControl, LoopsChangeShapesAndMayNotRun) {
  load(reshapingLoop("!any", "shape_invariant"));
  EXPECT_EQ(show({number(0)}), "int32[2] [2, 2]");
  EXPECT_EQ(show({number(4)}), "int32[3] [3, 3, 3]");
  EXPECT_TRUE(run({number(-1)}).stoppedBy(Stop::Limit));
}

TEST_F(InterpreterControl, ALoopsResultIsHeldToItsType) {
  load(reshapingLoop("tensor<3xi32>", "shape_invariant"));
  EXPECT_FALSE(run({number(1)}).error);
  Outcome outcome = run({number(0)});
  ASSERT_TRUE(outcome.stoppedBy(Stop::TypeContradiction));
  EXPECT_EQ(outcome.stoppedAt->getName().getStringRef(), "tf.WhileRegion");
}

TEST_F(InterpreterControl, AChangeOfShapeMustBeDeclared) {
  load(reshapingLoop("!any", "parallel_iterations = 1"));
  EXPECT_EQ(run({number(0)}).misdeclared, "");
  EXPECT_NE(run({number(1)}).misdeclared, "");
}

TEST_F(InterpreterControl, BelievingAFalseDeclarationIsNoFault) {
  auto verdict = [&](const char *before, const char *result) {
    load(reshapingLoop("!any", before));
    Program program{std::move(module), entry, {{{number(1)}}}};
    load(reshapingLoop(result, "parallel_iterations = 1"));
    return Judge().compare(program, *module).status;
  };
  const char *unsaid = "parallel_iterations = 1", *refined = "tensor<2xi32>";
  EXPECT_EQ(verdict(unsaid, "!any"), Verdict::Status::Passed);
  EXPECT_EQ(verdict(unsaid, refined), Verdict::Status::Inconclusive);
  EXPECT_EQ(verdict("shape_invariant", refined), Verdict::Status::Finding);
}

TEST_F(InterpreterControl, RecursionKeepsFramesApartAndIsBounded) {
  load(R"(func.func @main(%n: !i) -> !i {
    %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
    %go = "tf.ToBool"(%n) : (!i) -> !b
    %r = "tf.IfRegion"(%go) ({
      %less = "tf.Sub"(%n, %one) : (!i, !i) -> !i
      %rest = func.call @main(%less) : (!i) -> !i
      %product = "tf.Mul"(%rest, %n) : (!i, !i) -> !i
      "tf.Yield"(%product) : (!i) -> ()
    }, { "tf.Yield"(%one) : (!i) -> () }) {is_stateless = true} : (!b) -> !i
    return %r : !i })");
  EXPECT_EQ(show({number(5)}), "int32[] [120]");
  EXPECT_TRUE(run({number(-1)}).stoppedBy(Stop::Limit));
}

TEST_F(InterpreterControl, EveryKindOfCallAndWrapperRuns) {
  load(kBranches + R"(func.func @main(%x: !i) -> !any {
    %a = "tf.PartitionedCall"(%x) {f = @square} : (!i) -> !i
    %b = "tf.StatefulPartitionedCall"(%a) {f = @square, config = "", config_proto = "", executor_type = ""} : (!i) -> !i
    %c = "tf_device.cluster"() ({
      %d = "tf.LegacyCall"(%b) {f = @negate} : (!i) -> !i
      tf_device.return %d : !i
    }) : () -> !i
    %e = tensor.cast %c : !i to !any
    return %e : !any })");
  EXPECT_EQ(show({number(2)}), "int32[] [-16]");
}

TEST_F(InterpreterControl, BlocksJumpAndSwapTheirArguments) {
  load(R"(func.func @main(%k: i32, %x: !i, %y: !i) -> !i {
    %yes = arith.constant true
    %no = arith.constant false
    cf.switch %k : i32, [default: ^done(%x : !i), 4: ^swap(%yes, %x, %y : i1, !i, !i), 5: ^spin]
  ^swap(%again: i1, %a: !i, %b: !i):
    cf.cond_br %again, ^swap(%no, %b, %a : i1, !i, !i), ^done(%a : !i)
  ^spin:
    cf.br ^spin
  ^done(%r: !i):
    return %r : !i })");
  EXPECT_EQ(show({number(0), number(1), number(2)}), "int32[] [1]");
  EXPECT_EQ(show({number(4), number(1), number(2)}), "int32[] [2]");
  EXPECT_TRUE(run({number(5), number(1), number(2)}).stoppedBy(Stop::Limit));
}

TEST_F(InterpreterControl, SelectTakesOneOperandWhole) {
  load(R"(func.func @main(%c: i1, %x: !i, %y: !i) -> !i {
    %r = arith.select %c, %x, %y : !i
    return %r : !i })");
  EXPECT_EQ(show({flag(true), number(1), number(2)}), "int32[] [1]");
  EXPECT_EQ(show({flag(false), number(1), number(2)}), "int32[] [2]");
}

TEST_F(InterpreterControl, AFailedAssertIsAResult) {
  load(R"(func.func @main(%c: !b) {
    %text = "tf.Const"() {value = dense<"no"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
    "tf.Assert"(%c, %text) : (!b, tensor<!tf_type.string>) -> ()
    return })");
  Outcome held = run({flag(true)}), broken = run({flag(false)});
  ASSERT_FALSE(held.error || broken.error);
  EXPECT_TRUE(broken.assertFailed);
  EXPECT_NE(gapBetween(held.results, broken.results), Gap::None);
}

TEST_F(InterpreterControl, AFailingOpEndsAlikeOnEitherSideOfAnAssert) {
  std::string check = R"("tf.Assert"(%c, %x) : (!b, !i) -> () )",
              divide = R"(%q = "tf.Div"(%x, %x) : (!i, !i) -> !i )";
  for (const std::string &body : {check + divide, divide + check}) {
    load("func.func @main(%c: !b, %x: !i) {" + body + "return }");
    EXPECT_TRUE(run({flag(false), number(0)}).stoppedBy(Stop::RuntimeError));
    EXPECT_TRUE(run({flag(false), number(1)}).assertFailed);
  }
}

TEST_F(InterpreterControl, AStatelessCallMustHaveNoEffects) {
  load(R"(func.func private @check(%c: !b) {
    "tf.Assert"(%c, %c) : (!b, !b) -> ()
    return }
  func.func @main(%c: !b) {
    "tf.PartitionedCall"(%c) {f = @check} : (!b) -> ()
    return })");
  EXPECT_EQ(run({flag(true)}).misdeclared, "");
  EXPECT_NE(run({flag(false)}).misdeclared, "");
}

TEST_F(InterpreterControl, PlaceholdersFollowTheArguments) {
  load(R"(func.func @main(%x: tensor<!tf_type.int32ref>) -> !any {
    %p = "tf.Placeholder"() {shape = #tf_type.shape<2>} : () -> !any
    %y = "tf.Identity"(%x) : (tensor<!tf_type.int32ref>) -> !i
    %r = "tf.Sub"(%p, %y) : (!any, !i) -> !any
    return %r : !any })");
  auto types = inputTypes(entry);
  ASSERT_EQ(types.size(), 2U);
  EXPECT_EQ(mlir::debugString(types[0]), "tensor<i32>");
  EXPECT_EQ(mlir::debugString(types[1]), "tensor<2xi32>");
  EXPECT_EQ(show({number(1), numbers({5, 6})}), "int32[2] [4, 5]");
  // As after a pass that erased another Placeholder.
  EXPECT_EQ(show({number(1), flag(true), numbers({5, 6})}), "int32[2] [4, 5]");
  EXPECT_TRUE(run({number(1), numbers({1, 2}), numbers({5, 6})})
                  .stoppedBy(Stop::Unsupported));
}

} // namespace
