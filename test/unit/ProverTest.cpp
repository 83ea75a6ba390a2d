// What the prover proves, and above all what it does not.

#include "oracles/solver/Prover.h"

#include "generators/Generator.h"
#include "oracles/judge/Judge.h"
#include "oracles/tensor/TensorIR.h"
#include "test/unit/InterpreterFixture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace assay;
using namespace mlir;

namespace {

class Proving : public InterpreterFixture {
protected:
  /// Compares two bodies whose result is `%r`. A line `%r = Neg(%x) : !t` has
  /// its operands' types filled in, and `%c = 1.0 : !t` is a constant.
  Proof prove(StringRef arguments, StringRef first, StringRef second,
              const Budget &budget = {}) {
    load("!t = " + type + "\n" + function("main", arguments, first) +
         function("after", arguments, second));
    return prover.prove(entry, module->lookupSymbol<func::FuncOp>("after"), {},
                        budget);
  }
  Proof::Status status(StringRef first, StringRef second) {
    return prove("%x: !t, %y: !t", first, second).status;
  }

  std::string type = "tensor<3xf32>";
  Prover prover;

private:
  static std::string function(StringRef name, StringRef arguments,
                              StringRef body) {
    llvm::StringMap<std::string> types;
    for (StringRef argument : llvm::split(arguments, ", "))
      types[argument.split(": ").first] = argument.split(": ").second;
    std::string text;
    for (StringRef line : llvm::split(body, ';')) {
      SmallVector<StringRef> part;
      line = line.trim();
      if (llvm::Regex(R"(^(%[a-z]+) = ([A-Za-z0-9]+)\((.*)\)(.*) : (.*)$)")
              .match(line, &part)) {
        auto typeOf = [&](StringRef value) { return types[value]; };
        text += llvm::formatv(
            "{0} = \"tf.{1}\"({2}){3} : ({4}) -> {5}\n", part[1], part[2],
            part[3], part[4],
            llvm::join(llvm::map_to_vector(llvm::split(part[3], ", "), typeOf),
                       ", "),
            part[5]);
      } else if (llvm::Regex("^(%[a-z]+) = ([^\"]*) : (.*)$")
                     .match(line, &part)) {
        text += llvm::formatv(
            "{0} = \"tf.Const\"() {{value = dense<{1}> : {2}} : () -> {2}\n",
            part[1], part[2], part[3]);
      } else {
        text += line.str() + "\n";
        continue;
      }
      types[part[1]] = part.back();
    }
    // A body that is spelled out in full gives `!t`.
    std::string result = types.try_emplace("%r", "!t").first->second;
    return llvm::formatv(
        "func.func @{0}({1}) -> {2} {{\n{3}return %r : {2}\n}\n", name,
        arguments, result, text);
  }
};

constexpr const char *kSame = "%r = Identity(%x) : !t";
constexpr const char *kAddNeg = "%n = Neg(%y) : !t; %r = AddV2(%x, %n) : !t";
constexpr const char *kSub = "%r = Sub(%x, %y) : !t";

TEST_F(Proving, NeedsNoSolverAtAnySize) {
  for (const char *shape : {"4", "100000x100000", "?x?", "*"})
    for (const char *element : {"bf16", "f64", "i64", "complex<f32>"}) {
      type = llvm::formatv("tensor<{0}x{1}>", shape, element);
      Proof proof = prove("%x: !t, %y: !t", kAddNeg, kSub, {.effort = 0});
      EXPECT_EQ(proof.status, Proof::Proved) << type;
      EXPECT_FALSE(StringRef(proof.scope).contains("of the shapes"));
      EXPECT_EQ(StringRef(proof.scope).contains("rank up to 5"), *shape == '*');
    }
}

TEST_F(Proving, KeepsToElementwiseOpsIfAsked) {
  type = "tensor<100000x100000xf32>";
  auto quickly = [&](StringRef first, StringRef second) {
    return prove("%x: !t, %y: !t", first, second, {.onlyElementwise = true})
        .status;
  };
  EXPECT_EQ(quickly(kAddNeg, kSub), Proof::Proved);
  EXPECT_EQ(quickly(kSame, kSub), Proof::Unknown);
  EXPECT_EQ(quickly("%r = Noise(%x) : !t", "%r = Noise(%x) : !t"),
            Proof::Unknown);
}

TEST_F(Proving, KnowsNaNFromIntegers) {
  constexpr const char *kNotLess = "%c = Less(%x, %y) : tensor<3xi1>;"
                                   "%r = LogicalNot(%c) : tensor<3xi1>";
  constexpr const char *kAtLeast = "%r = GreaterEqual(%x, %y) : tensor<3xi1>";
  Proof proof = prove("%x: !t, %y: !t", kNotLess, kAtLeast);
  ASSERT_EQ(proof.status, Proof::Refuted);
  const Input &input = *proof.counterexample;
  EXPECT_EQ(StringRef(toString(input[0]) + toString(input[1])).count("nan"),
            1U);
  // Not even with no sample to show it.
  EXPECT_EQ(prove("%x: !t, %y: !t", kNotLess, kAtLeast, {.samples = 0}).status,
            Proof::Refuted);
  type = "tensor<3xi32>";
  EXPECT_EQ(status(kNotLess, kAtLeast), Proof::Proved);
}

TEST_F(Proving, TellsDenormalsAndZerosFromExactness) {
  constexpr const char *kTimesOne = "%c = 1.0 : !t; %r = Mul(%x, %c) : !t";
  EXPECT_EQ(status(kTimesOne, kSame), Proof::EqualOverReals);
  type = "tensor<3xf16>";
  EXPECT_EQ(
      status("%c = 2.0 : !t; %r = Mul(%x, %c) : !t", "%r = AddV2(%x, %x) : !t"),
      Proof::Proved);
  EXPECT_EQ(status(kTimesOne, kSame), Proof::Proved);
  EXPECT_EQ(status("%c = 0.0 : !t; %r = AddV2(%x, %c) : !t", kSame),
            Proof::EqualUpToZeroSign);
  EXPECT_EQ(status("%c = 0.0 : !t; %r = Sub(%c, %x) : !t", "%r = Neg(%x) : !t"),
            Proof::EqualUpToZeroSign);
  EXPECT_EQ(status("%r = Maximum(%x, %y) : !t", "%r = Maximum(%y, %x) : !t"),
            Proof::EqualUpToZeroSign);
  EXPECT_EQ(status("%r = Sub(%x, %x) : !t", "%r = ZerosLike(%x) : !t"),
            Proof::Refuted);
}

TEST_F(Proving, ShowsRoundingOverTheReals) {
  auto overRoot = [](const std::string &op) {
    return "%s = Sqrt(%y) : !t; %r = " + op + "(%x, %s) : !t";
  };
  constexpr const char *kTimes = "%s = Rsqrt(%y) : !t; %r = Mul(%x, %s) : !t";
  EXPECT_EQ(status(overRoot("Div"), kTimes), Proof::EqualOverReals);
  EXPECT_EQ(status(overRoot("TruncateDiv"), kTimes), Proof::Refuted);
  EXPECT_EQ(status(overRoot("Xdivy"),
                   "%s = Rsqrt(%y) : !t; %r = MulNoNan(%s, %x) : !t"),
            Proof::EqualOverReals);
  EXPECT_EQ(status("%i = Reciprocal(%x) : !t; %r = Reciprocal(%i) : !t", kSame),
            Proof::EqualOverReals);
  EXPECT_EQ(status("%s = Softmax(%x) : !t; %r = Log(%s) : !t",
                   "%r = LogSoftmax(%x) : !t"),
            Proof::EqualOverReals);
}

TEST_F(Proving, DoesNotEquateWhatKernelsLeaveOpen) {
  const std::string reverse = "%k = 0 : tensor<1xi32>;"
                              "%v = ReverseV2(%x, %k) : !t;";
  auto sums = [&](const std::string &scalar) {
    return status(reverse + "%r = Sum(%v, %k) : " + scalar,
                  reverse + "%r = Sum(%x, %k) : " + scalar);
  };
  auto commutes = [&](const std::string &op) {
    return status(reverse + "%r = " + op + "(%v) : !t",
                  reverse + "%e = " + op +
                      "(%x) : !t; %r = ReverseV2(%e, %k) : !t");
  };
  EXPECT_EQ(sums("tensor<f32>"), Proof::EqualOverReals);
  // Vector code and scalar code approximate differently.
  EXPECT_EQ(commutes("Tanh"), Proof::EqualOverReals);
  EXPECT_EQ(commutes("Abs"), Proof::Proved);
  EXPECT_EQ(
      status("%a = Relu(%x) : !t; %r = Relu(%a) : !t", "%r = Relu(%x) : !t"),
      Proof::Proved);
  type = "tensor<3xi32>";
  EXPECT_EQ(sums("tensor<i32>"), Proof::Proved);
}

TEST_F(Proving, FindsTheOneValueThatDiffers) {
  type = "tensor<?xi32>";
  Proof proof = prove("%x: !t", kSame,
                      "%m = 40503 : !i; %p = Mul(%x, %m) : !t;"
                      "%k = 123456789 : !i; %e = Equal(%p, %k) : tensor<?xi1>;"
                      "%r = SelectV2(%e, %m, %x) : !t");
  ASSERT_EQ(proof.status, Proof::Refuted);
  EXPECT_TRUE(llvm::any_of((*proof.counterexample)[0].ints(), [](int64_t x) {
    return uint32_t(x * 40503) == 123456789;
  }));
}

TEST_F(Proving, NeverProvesWithoutEffort) {
  type = "tensor<i32>";
  constexpr const char *kLong =
      "%a = BitwiseOr(%x, %y) : !t; %b = BitwiseAnd(%x, %y) : !t;"
      "%r = Sub(%a, %b) : !t";
  constexpr const char *kShort = "%r = BitwiseXor(%x, %y) : !t";
  for (Budget budget :
       {Budget{.effort = 0}, {.effort = 30}, {.milliseconds = 0}})
    EXPECT_EQ(prove("%x: !t, %y: !t", kLong, kShort, budget).status,
              Proof::Unknown);
  EXPECT_EQ(status(kLong, kShort), Proof::Proved);
}

TEST_F(Proving, CoversSizesOfOneAndDeclaredTypes) {
  type = "tensor<?xi32>";
  constexpr const char *kZeros = "%c = 0 : tensor<3xi32>;"
                                 "%r = AddV2(%x, %c) : tensor<3xi32>";
  Proof proof = prove("%x: !t", kZeros, kSame);
  ASSERT_EQ(proof.status, Proof::Refuted);
  EXPECT_EQ((*proof.counterexample)[0].size(), 1);
  auto sum = [](const std::string &result) {
    return "%r = AddV2(%x, %y) : tensor<" + result + "xi32>";
  };
  constexpr const char *kMixed = "%x: tensor<?x1xi32>, %y: tensor<3xi32>";
  proof = prove(kMixed, sum("*"), sum("?x3"));
  EXPECT_EQ(proof.scope, "all inputs, at every size of the dynamic dimensions");
  EXPECT_EQ(prove(kMixed, sum("*"), sum("2x3")).status, Proof::Refuted);
  proof = prove("%x: !t, %y: !t, %z: !t",
                "%s = AddV2(%x, %y) : !t; %r = AddV2(%s, %z) : !t",
                "%s = AddV2(%y, %z) : !t; %r = AddV2(%x, %s) : !t");
  EXPECT_EQ(proof.scope, "all inputs, at every size of the dynamic dimensions");
  // Dropping `y` changes the shape when `x` has one element.
  EXPECT_EQ(status("%z = ZerosLike(%y) : !t; %r = AddV2(%x, %z) : !t", kSame),
            Proof::Refuted);
}

TEST_F(Proving, RequiresTheOutputToRunWhereTheInputDoes) {
  type = "tensor<3xi8>";
  constexpr const char *kDivides =
      "%q = Div(%x, %y) : !t; %r = Identity(%x) : !t";
  EXPECT_EQ(status(kDivides, kSame), Proof::Proved);
  EXPECT_EQ(prove("%x: !t, %y: !t", kSame, kDivides, {.samples = 0}).status,
            Proof::Refuted);
  EXPECT_EQ(status("%r = Div(%x, %x) : !t", "%r = OnesLike(%x) : !t"),
            Proof::Proved);
}

TEST_F(Proving, ListsTheShapesOfOtherPrograms) {
  type = "tensor<?x6xf32>";
  constexpr const char *kLast = "%k = [-1, 3] : tensor<2xi32>;"
                                "%r = Reshape(%a, %k) : tensor<?x3xf32>";
  Proof proof = prove("%x: !t",
                      std::string("%s = [-1, 2, 3] : tensor<3xi32>;"
                                  "%a = Reshape(%x, %s) : tensor<?x2x3xf32>;") +
                          kLast,
                      std::string("%a = Identity(%x) : !t;") + kLast);
  EXPECT_EQ(proof.status, Proof::Proved);
  EXPECT_EQ(proof.scope, "all inputs with #0 of the shapes ([2,6]) or ([1,6]) "
                         "or ([0,6]) or ([3,6]) or ([4,6])");
}

TEST_F(Proving, FollowsBytesThroughBitcasts) {
  constexpr const char *kDirect = "%r = Bitcast(%x) : tensor<3x2xi16>";
  EXPECT_EQ(status(std::string("%a = Bitcast(%x) : tensor<3x4xi8>;"
                               "%k = [3, 2, 2] : tensor<3xi32>;"
                               "%s = Reshape(%a, %k) : tensor<3x2x2xi8>;"
                               "%r = Bitcast(%s) : tensor<3x2xi16>"),
                   kDirect),
            Proof::Proved);
}

std::string loop(const std::string &body) {
  return R"(%c, %r = "tf.WhileRegion"(%n, %x) ({
    ^bb0(%i: !i, %v: !t):
      %more = "tf.Less"(%i, %limit) : (!i, !i) -> !b
      "tf.Yield"(%more) : (!b) -> ()
    }, {
    ^bb0(%i: !i, %v: !t):
      %one = "tf.OnesLike"(%i) : (!i) -> !i
      %next = "tf.AddV2"(%i, %one) : (!i, !i) -> !i
      )" +
         body + R"(
      "tf.Yield"(%next, %w) : (!i, !t) -> ()
    }) {is_stateless = true} : (!i, !t) -> (!i, !t))";
}

TEST_F(Proving, MatchesOrUnrollsLoops) {
  constexpr const char *kArguments = "%x: !t, %n: !i, %limit: !i";
  const std::string negates = R"(%m = "tf.Neg"(%v) : (!t) -> !t
      %w = "tf.AddV2"(%x, %m) : (!t, !t) -> !t)";
  Proof proof = prove(kArguments, loop(negates),
                      loop(R"(%w = "tf.Sub"(%x, %v) : (!t, !t) -> !t)"));
  EXPECT_EQ(proof.scope, "all inputs, for any number of loop trips");
  EXPECT_EQ(prove(kArguments, loop(negates),
                  loop(R"(%w = "tf.Sub"(%v, %x) : (!t, !t) -> !t)"))
                .status,
            Proof::Refuted);
  proof =
      prove(kArguments, loop(R"(%w = "tf.Identity"(%v) : (!t) -> !t)"), kSame);
  EXPECT_EQ(
      proof.scope,
      "all inputs, up to 4 loop trips (no condition is tested over 5 times)");
}

TEST_F(Proving, KeepsEffectsAndTheirOrder) {
  type = "tensor<2xi32>";
  constexpr const char *kArguments = "%v: !var2, %x: !t";
  const std::string write =
      R"("tf.AssignVariableOp"(%v, %x) : (!var2, !t) -> ();)";
  const std::string read = "%r = ReadVariableOp(%v) : !t;";
  EXPECT_EQ(prove(kArguments, write + read, write + kSame).status,
            Proof::Proved);
  EXPECT_EQ(prove(kArguments, write + read, read + write).status,
            Proof::Refuted);
  EXPECT_EQ(prove(kArguments, write + kSame, kSame).status, Proof::Refuted);
  // An unknown op may give another result each time.
  EXPECT_EQ(
      status("%a = Noise(%x) : !t; %b = Noise(%x) : !t; %r = Sub(%a, %b) : !t",
             "%a = Noise(%x) : !t; %r = Sub(%a, %a) : !t"),
      Proof::Unknown);
}

/// Makes one small change that keeps the types.
void plantFault(ModuleOp module, Choices &choices) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (op->getNumOperands() != 0)
      ops.push_back(op);
  });
  if (ops.empty())
    return;
  Operation *op = choices.from(ops);
  OpOperand &operand = op->getOpOperand(choices.below(op->getNumOperands()));
  SmallVector<Value> others(op->getBlock()->getArguments());
  for (Operation &earlier :
       llvm::make_range(op->getBlock()->begin(), op->getIterator()))
    llvm::append_range(others, earlier.getResults());
  llvm::erase_if(others, [&](Value value) {
    return value == operand.get() || value.getType() != operand.get().getType();
  });
  if (op->getNumResults() == 0 && !op->hasTrait<OpTrait::IsTerminator>() &&
      choices.percent(50))
    op->erase();
  else if (!others.empty())
    operand.set(choices.from(others));
}

TEST_F(Proving, NeverProvesAPlantedFault) {
  size_t faults = 0;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Choices choices(seed);
    Program program = generateProgram(*context, choices, {.ops = 10});
    Program faulty = program.clone();
    plantFault(*faulty.module, choices);
    Verdict verdict = Judge().compare(program, *faulty.module);
    if (!verdict.isFault())
      continue;
    ++faults;
    // No sample may stand in for the proof's own care.
    Proof proof = prover.prove(
        program.entry, faulty.entry, *verdict.input,
        {.effort = 90'000, .shapes = 1, .trips = 16, .samples = 0});
    EXPECT_GE(proof.status, verdict.status == Verdict::Status::Finding
                                ? Proof::Refuted
                                : Proof::EqualUpToZeroSign)
        << "seed " << seed;
  }
  EXPECT_GT(faults, 25U);
}

} // namespace
