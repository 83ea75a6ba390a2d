// Mutants: valid, truthful, repeatable, bounded, and welcome to TensorFlow.

#include "generators/mutate/Mutator.h"
#include "generators/Generator.h"
#include "generators/mutate/Mutations.h"
#include "mlir/IR/Verifier.h"
#include "oracles/tensor/Compare.h"
#include "oracles/tensor/TensorIR.h"
#include "targets/Pipeline.h"
#include "targets/tensorflow/TensorFlowTarget.h"
#include "test/unit/InterpreterFixture.h"
#include "triage/ProgramFile.h"

#include <filesystem>

using namespace assay;
using namespace mlir;

namespace {

class Mutator : public InterpreterFixture {
protected:
  Program generate(uint64_t seed, unsigned ops = 12) {
    Choices choices(seed);
    return generateProgram(*context, choices, {.ops = ops, .graphs = 0});
  }
  Program generateGraph(uint64_t seed) {
    Choices choices(seed);
    return generateProgram(*context, choices, {.ops = 12, .graphs = 100});
  }
  Program parse(const std::string &text) {
    load(text);
    return extractProgram(entry);
  }
  static std::string textOf(const Program &program) {
    return printProgram(*program.module);
  }

  void expectValid(const Program &program) {
    ASSERT_TRUE(succeeded(verify(*program.module))) << textOf(program);
    ASSERT_FALSE(program.trials.empty());
    ASSERT_LE(program.trials.size(), 3U);
    for (const Trial &trial : program.trials) {
      // A run stops at the first value that contradicts its type.
      Outcome outcome = evaluate(program.entry, trial.input, engine);
      ASSERT_FALSE(outcome.error) << toString(outcome) << textOf(program);
      EXPECT_EQ(outcome.misdeclared, "") << textOf(program);
      ASSERT_TRUE(trial.expected);
      EXPECT_EQ(gapBetween(outcome.results, trial.expected->results), Gap::None)
          << textOf(program);
    }
  }

  /// Whether some use of one mutation on `program` gives a text with `wanted`.
  bool reaches(StringRef name, const Program &program, StringRef wanted,
               const Program *donor = nullptr) {
    const auto *mutation =
        llvm::find_if(allMutations(),
                      [&](const Mutation &each) { return each.name == name; });
    return mutation != allMutations().end() &&
           llvm::any_of(llvm::seq(400), [&](uint64_t seed) {
             Choices choices(seed);
             auto mutant = applyMutation(*mutation, program, choices, donor);
             return mutant && StringRef(textOf(*mutant)).contains(wanted);
           });
  }
};

constexpr const char *kSample = R"(
  !m = tensor<2x3xf32>
  !v = tensor<2xf32>
  func.func @main(%x: !m, %y: !m) -> (tensor<?xf32>, !m) {
    %c = "tf.Const"() {value = dense<5.0> : tensor<f32>} : () -> tensor<f32>
    %axis = "tf.Const"() {value = dense<1> : !i} : () -> !i
    %0 = "tf.Sub"(%x, %y) : (!m, !m) -> !m
    %1 = "tf.Maximum"(%0, %c) : (!m, tensor<f32>) -> !m
    %2 = "tf.Sum"(%1, %axis) : (!m, !i) -> tensor<?xf32>
    %3 = "tf.AddN"(%x, %y) : (!m, !m) -> !m
    return %2, %3 : tensor<?xf32>, !m
  })";

TEST_F(Mutator, EachMutationDoesWhatItsNameSays) {
  Program sample = parse(kSample);
  constexpr std::pair<StringLiteral, StringLiteral> kNeighbours[] = {
      {"change-constant", "dense<-0.000000e+00> : tensor<f32>"},
      {"nudge-constant", "dense<-1> : tensor<i32>"},
      {"reshape-constant", "tensor<2x2x3xf32>) -> tensor<2x2x3xf32>"},
      {"make-constant", "}> : () -> tensor<2x3xf32>"},
      {"make-argument", "%arg2: tensor<i32>"},
      {"change-element-type",
       "(tensor<2x3xi64>, tensor<i32>) -> tensor<?xi64>"},
      {"change-element-type",
       "(tensor<2x3xf32>, tensor<i64>) -> tensor<?xf32>"},
      {"loosen-type", "tensor<f32>) -> tensor<2x?xf32>"},
      {"loosen-type", "tensor<f32>) -> tensor<*xf32>"},
      {"tighten-type", "-> tensor<2xf32>"},
      {"reshape-argument", "(tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>"},
      {"vary-size", "(%arg0: tensor<?x3xf32>, %arg1: tensor<?x3xf32>)"},
      {"replace-size", "(%arg0: tensor<2x0xf32>, %arg1: tensor<2x0xf32>)"},
      {"swap-operands", R"("tf.Sub"(%arg1, %arg0))"},
      {"swap-operands", R"("tf.Maximum"(%0, %2))"},
      {"repeat-operand", R"("tf.Sub"(%arg0, %arg0))"},
      {"replace-operand", R"("tf.Maximum"(%arg1, )"},
      {"change-arity", R"("tf.AddN"(%arg0, %arg1, %arg1))"},
      {"change-attribute", "keep_dims = true"},
      {"replace-by-sibling", "tf.Prod"},
      {"insert-op", R"("tf.Relu"(%3))"},
      {"repeat-op", R"("tf.Sub"(%2, %arg1))"},
      {"wrap-in-control", "tf.WhileRegion"},
      {"return-value", "return %4, %5, %2"},
      {"delete-op", R"("tf.Sum"(%1, %0))"},
      {"drop-result", "return %0 :"},
  };
  for (auto [name, wanted] : kNeighbours)
    EXPECT_TRUE(reaches(name, sample, wanted))
        << name.str() << ": " << wanted.str();

  Program branch = parse(R"(
    func.func @main(%p: !b, %x: !i) -> !i {
      %0 = "tf.IfRegion"(%p) ({
        %1 = "tf.Invert"(%x) : (!i) -> !i
        "tf.Yield"(%1) : (!i) -> ()
      }, {
        "tf.Yield"(%x) : (!i) -> ()
      }) {is_stateless = true} : (!b) -> !i
      return %0 : !i
    })");
  branch.trials = {{{flag(true), number(1)}}};
  EXPECT_TRUE(reaches("steer-control", branch, "dense<false>"));
  EXPECT_TRUE(reaches("splice", sample, "tf.Invert", &branch));
}

TEST_F(Mutator, EachMutationGivesValidNewPrograms) {
  auto programs = llvm::map_to_vector<0>(
      llvm::seq(60), [&](uint64_t seed) { return generate(seed); });
  for (const Mutation &mutation : allMutations()) {
    SCOPED_TRACE(mutation.name.str());
    unsigned made = 0;
    for (auto [seed, program] : llvm::enumerate(programs)) {
      Choices choices(seed, 1);
      if (auto mutant =
              applyMutation(mutation, program, choices, &programs[seed / 2])) {
        ++made;
        expectValid(*mutant);
        EXPECT_NE(textOf(*mutant), textOf(program));
      }
    }
    EXPECT_GE(made, 3U);
  }
}

TEST_F(Mutator, ChainsStayValidAndBounded) {
  constexpr unsigned kChains = 20, kLength = 50;
  unsigned made = 0;
  for (uint64_t seed = 0; seed < kChains; ++seed) {
    SCOPED_TRACE(seed);
    Program program = generate(seed), donor = generate(seed + kChains);
    Choices choices(seed, 1);
    for (unsigned step = 0; step < kLength; ++step)
      if (auto mutant = seed % 3 == 0 && step % 2
                            ? crossPrograms(program, donor, choices)
                            : mutateProgram(program, choices, &donor)) {
        ++made;
        program = std::move(*mutant);
        expectValid(program);
        ASSERT_LE(countOps(*program.module), kMaxMutantOps);
      }
  }
  EXPECT_GT(made, kChains * kLength * 8 / 10);
}

TEST_F(Mutator, GraphsGiveGraphs) {
  unsigned graphs = 0;
  for (uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Choices choices(seed, 1);
    if (auto mutant = mutateProgram(generateGraph(seed), choices)) {
      expectValid(*mutant);
      graphs += StringRef(textOf(*mutant)).contains("tf_executor.graph");
    }
  }
  EXPECT_GT(graphs, 30U);
}

TEST_F(Mutator, DependsOnlyOnTextAndChoices) {
  auto describe = [](const Program &program, uint64_t seed) {
    Choices choices(seed, 1);
    std::string text;
    if (auto mutant = mutateProgram(program, choices))
      for (const Trial &trial : mutant->trials)
        text += printProgram(*mutant->module, "", trial.input);
    return text;
  };
  std::unique_ptr<MLIRContext> other = makeContext();
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Program program = seed % 4 ? generate(seed) : generateGraph(seed);
    Program reread = parseProgram(textOf(program), *other).value();
    reread.trials = program.clone().trials;
    EXPECT_EQ(describe(program, seed), describe(reread, seed));
  }
}

TEST_F(Mutator, InventsSpecialValuesAndSizes) {
  Program program = parse(R"(
    !v = tensor<?xf32>
    func.func @main(%x: !v, %y: !v) -> !v {
      %0 = "tf.Mul"(%x, %y) {T = f32} : (!v, !v) -> !v
      return %0 : !v
    })");
  std::string inputs;
  bool sizesDiffer = false;
  for (uint64_t seed = 0; seed < 60; ++seed) {
    Choices choices(seed);
    Program mutant =
        applyMutation(*llvm::find_if(allMutations(),
                                     [](const Mutation &each) {
                                       return each.edit == swapOperands;
                                     }),
                      program, choices)
            .value();
    expectValid(mutant);
    EXPECT_FALSE(StringRef(textOf(mutant)).contains("T = "));
    for (const Trial &trial : mutant.trials) {
      inputs += toString(trial.input[0]);
      sizesDiffer |= trial.input[0].shape() != trial.input[1].shape();
    }
  }
  EXPECT_TRUE(sizesDiffer);
  for (StringRef wanted : {"nan", "-0.0", "-inf", "float32[0]", "float32[1]"})
    EXPECT_TRUE(StringRef(inputs).contains(wanted)) << wanted.str();
}

TEST_F(Mutator, ShrinksTheSizesOfAModel) {
  Program program = parse(R"(
    func.func @main(%x: tensor<64x784xf32>) -> tensor<64x128xf32> {
      %w = "tf.Const"() {value = dense<0.5> : tensor<784x128xf32>} : () -> tensor<784x128xf32>
      %0 = "tf.MatMul"(%x, %w) : (tensor<64x784xf32>, tensor<784x128xf32>) -> tensor<64x128xf32>
      return %0 : tensor<64x128xf32>
    })");
  Choices choices(0);
  expectValid(mutateProgram(program, choices).value());
}

TEST_F(Mutator, KeepsWhatUnreachedCodeIsHanded) {
  // The Abs never runs, so no run would show that its type has become false.
  Program program = parse(R"(
    func.func @main(%x: tensor<?xi32>) -> !any {
      %p = "tf.Const"() {value = dense<true> : !b} : () -> !b
      %0 = "tf.IfRegion"(%p) ({
        %1 = "tf.Neg"(%x) : (tensor<?xi32>) -> !any
        "tf.Yield"(%1) : (!any) -> ()
      }, {
        %1 = "tf.Abs"(%x) : (tensor<?xi32>) -> tensor<2xi32>
        "tf.Yield"(%1) : (tensor<2xi32>) -> ()
      }) {is_stateless = true} : (!b) -> !any
      return %0 : !any
    })");
  program.trials.assign(3, {{numbers({1, 2})}});
  EXPECT_TRUE(reaches("replace-by-sibling", program, "tf.Square"));
  EXPECT_FALSE(reaches("reshape-argument", program, "func.func"));
}

TEST_F(Mutator, NarrowsNoTypeThatAnUntakenBranchNeeds) {
  Program program = parse(R"(
    func.func @main(%x: !i, %y: tensor<2xi32>) -> !any {
      %p = "tf.Const"() {value = dense<true> : !b} : () -> !b
      %0 = "tf.IfRegion"(%p) ({
        %1 = "tf.Neg"(%x) : (!i) -> !any
        "tf.Yield"(%1) : (!any) -> ()
      }, {
        %1 = "tf.Neg"(%y) : (tensor<2xi32>) -> !any
        "tf.Yield"(%1) : (!any) -> ()
      }) {is_stateless = true} : (!b) -> !any
      return %0 : !any
    })");
  EXPECT_TRUE(reaches("tighten-type", program, "(tensor<i32>) -> tensor<i32>"));
  EXPECT_FALSE(reaches("tighten-type", program, "(tensor<i1>) -> tensor<i32>"));
}

TEST_F(Mutator, KeepsWhatALoopWithoutTripsIsHanded) {
  Program program = parse(R"(
    !v = tensor<2xi32>
    func.func @main(%x: !any) -> !any {
      %0 = "tf.WhileRegion"(%x) ({
      ^bb0(%y: !any):
        %p = "tf.Const"() {value = dense<false> : !b} : () -> !b
        "tf.Yield"(%p) : (!b) -> ()
      }, {
      ^bb0(%y: !any):
        %1 = "tf.Abs"(%y) : (!any) -> !v
        "tf.Yield"(%1) : (!v) -> ()
      }) {is_stateless = true} : (!any) -> !any
      return %0 : !any
    })");
  program.trials.assign(3, {{numbers({1, 2})}});
  EXPECT_TRUE(reaches("insert-op", program, "func.func"));
  EXPECT_FALSE(reaches("reshape-argument", program, "func.func"));
}

TEST_F(Mutator, HidesNothingFromTheVerifier) {
  // The kernel takes a matrix of axes, but the verifier does not.
  Program program = parse(R"(
    func.func @main(%x: tensor<2xi1>) -> !b {
      %0 = "tf.Const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
      %1 = "tf.Identity"(%0) : (tensor<1xi32>) -> !any
      %2 = "tf.Any"(%x, %1) : (tensor<2xi1>, !any) -> !b
      return %2 : !b
    })");
  EXPECT_TRUE(reaches("reshape-constant", program, "tensor<i32>"));
  EXPECT_FALSE(reaches("reshape-constant", program, "tensor<1x1xi32>"));
}

TEST_F(Mutator, KeepsOperandsOfOneTypeSo) {
  Program program = parse(R"(
    !f = tensor<f32>
    func.func @main(%x: !f, %y: !f) -> !f {
      %0 = "tf.Sub"(%x, %y) : (!f, !f) -> !f
      %1 = "tf.QuantizeAndDequantizeV4"(%x, %0, %y) : (!f, !f, !f) -> !f
      return %1 : !f
    })");
  EXPECT_TRUE(reaches("replace-by-sibling", program, "tf.Mul"));
  EXPECT_FALSE(reaches("replace-by-sibling", program, "tf.Complex"));
  EXPECT_FALSE(reaches("replace-by-sibling", program, "tf.Less"));
}

TEST_F(Mutator, GivesNothingForWhatDoesNotRun) {
  Choices choices(0);
  EXPECT_FALSE(mutateProgram(parse(R"(
    func.func @main(%x: !i) -> !i {
      %0 = "tf.Unheard"(%x) : (!i) -> !i
      return %0 : !i
    })"),
                             choices));
}

TEST_F(Mutator, TensorFlowAcceptsMutants) {
  auto target = TensorFlowTarget::open("");
  if (!target)
    GTEST_SKIP() << "skipped: " << toString(target.takeError());
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Program program = generate(seed);
    Choices choices(seed, 1);
    for (int step = 0; step < 8; ++step)
      if (auto mutant = mutateProgram(program, choices))
        program = std::move(*mutant);
    Compiled output = (*target)->compileOne(*program.module, "cse");
    EXPECT_EQ(output.status, Compiled::Status::Ok)
        << output.message << textOf(program);
  }
}

TEST_F(Mutator, TakesEveryFunctionOfTheSharedFiles) {
  if (!std::filesystem::exists(ASSAY_SHARED_DIR))
    GTEST_SKIP() << "skipped: there is no " << ASSAY_SHARED_DIR;
  llvm::ExitOnError orFail;
  uint64_t functions = 0, made = 0;
  for (const std::string &path : orFail(listProgramFiles(ASSAY_SHARED_DIR)))
    for (SourceModule &source : orFail(readProgramFile(path, *context))) {
      if (!source.module)
        continue;
      for (func::FuncOp function : entryFunctions(*source.module)) {
        SCOPED_TRACE(path + ": " + function.getName().str());
        Choices choices(functions++);
        if (auto mutant = mutateProgram(extractProgram(function), choices)) {
          ++made;
          expectValid(*mutant);
        }
      }
    }
  EXPECT_GT(made, functions / 3);
}

} // namespace
