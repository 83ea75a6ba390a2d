// The builtin and exec targets: what they make of faulty compilers and bad use.

#include "generators/Generator.h"
#include "lib/dialect/Dialects.h"
#include "lib/transforms/Compiler.h"
#include "oracles/judge/Invariants.h"
#include "targets/BuiltinTarget.h"
#include "targets/Pipeline.h"
#include "triage/Examiner.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <gtest/gtest.h>

using namespace assay;
using namespace mlir;

using Status = Compiled::Status;

namespace {

std::unique_ptr<Target> open(const std::string &name,
                             const std::string &rules = "") {
  return llvm::ExitOnError()(makeTarget({name, "", rules}));
}

template <typename T>
bool failsWith(llvm::Expected<T> result, StringRef words) {
  return !result && StringRef(toString(result.takeError())).contains(words);
}

class TargetTest : public testing::Test {
protected:
  ModuleOp parse(const std::string &text) {
    return *modules.emplace_back(
        parseSourceString<ModuleOp>(text, context.get()));
  }
  ModuleOp unary(StringRef op) {
    return parse(llvm::formatv(R"(
      func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {{
        %y = "tf.{0}"(%x) : (tensor<2xf32>) -> tensor<2xf32>
        return %y : tensor<2xf32>
      })",
                               op));
  }
  /// One batch, with a program for each op.
  std::vector<Status> statuses(Target &target, StringRef pipeline,
                               ArrayRef<StringRef> ops) {
    std::vector<Status> all;
    for (const Compiled &output : target.compile(
             llvm::map_to_vector(ops, [&](StringRef op) { return unary(op); }),
             pipeline))
      all.push_back(output.status);
    return all;
  }

  std::unique_ptr<MLIRContext> context = makeContext();
  std::vector<OwningOpRef<ModuleOp>> modules;
};

struct FaultyPass : PassWrapper<FaultyPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultyPass)

  void runOnOperation() final {
    getOperation().walk([&](Operation *op) {
      StringRef name = op->getName().stripDialect();
      if (name == "Sin") {
        // The crash leaves this behind, to swallow later diagnostics.
        ScopedDiagnosticHandler quiet(&getContext(), [](Diagnostic &) {});
        raise(SIGSEGV);
      }
      if (name == "Exp" || name == "Tan")
        op->insertOperands(0, op->getOperand(0));
      if (name == "Tan") {
        op->emitError("gives up");
        signalPassFailure();
      }
    });
  }
};

TEST_F(TargetTest, BuiltinPinsEachFailureToItsProgram) {
  BuiltinTarget target;
  target.definePipeline("faulty", [](OpPassManager &passes) {
    passes.addPass(std::make_unique<FaultyPass>());
  });
  EXPECT_EQ(
      statuses(target, "faulty,cse",
               {"Abs", "Sin", "Abs", "Tan", "Sin", "Exp", "Abs"}),
      (std::vector{Status::Ok, Status::Crash, Status::Ok, Status::PassFailure,
                   Status::Crash, Status::InvalidIR, Status::Ok}));
  EXPECT_EQ(target.compileOne(unary("Tan"), "faulty").message, "gives up");
  EXPECT_EQ(target.compileAfresh(unary("Sin"), "faulty").status, Status::Crash);
}

TEST_F(TargetTest, BuiltinStopsAFolderThatLoops) {
  BuiltinTarget target(RuleSet::Default, [](Compiler &compiler) {
    compiler.folders.set("tf.Cos", [](auto &&...) { return success(); });
  });
  EXPECT_EQ(statuses(target, kCanonicalize, {"Cos", "Abs"}),
            (std::vector{Status::Hang, Status::Ok}));
  EXPECT_EQ(target.compileAfresh(unary("Cos"), kCanonicalize).status,
            Status::Hang);
}

TEST_F(TargetTest, BuiltinRejectsAnInvalidInput) {
  ModuleOp module = unary("Abs");
  module.walk([](func::ReturnOp op) { op->eraseOperand(0); });
  EXPECT_EQ(BuiltinTarget().compileOne(module, kCanonicalize).status,
            Status::Rejected);
}

TEST_F(TargetTest, RuleSetsShareAContextAndRulesSwitchOff) {
  ModuleOp module = parse(R"(
    func.func @main(%x: tensor<f32>, %y: tensor<f32>) -> tensor<i1> {
      %0 = "tf.Less"(%x, %y) : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %1 = "tf.LogicalNot"(%0) : (tensor<i1>) -> tensor<i1>
      return %1 : tensor<i1>
    })");
  auto opsAfter = [&](Target &target, StringRef pipeline) {
    return countOps(*target.compileOne(module, pipeline).module);
  };
  BuiltinTarget unguarded(RuleSet::TF2019), guarded;
  EXPECT_EQ(opsAfter(unguarded, kCanonicalize), 1U);
  EXPECT_EQ(opsAfter(guarded, kCanonicalize), 2U);
  EXPECT_TRUE(llvm::is_contained(unguarded.patternNames(), "LogicalNotOfLess"));
  EXPECT_EQ(
      opsAfter(unguarded, "canonicalize{disable-patterns=LogicalNotOfLess}"),
      2U);
}

TEST_F(TargetTest, ExecPinsEachFailureToItsProgram) {
  auto target = open("exec:'" ASSAY_FAULTY_OPT "' \"" ASSAY_OPT "\"");
  EXPECT_EQ(statuses(*target, "cse", {"Abs", "Sin", "Tan", "Abs", "Exp"}),
            (std::vector{Status::Ok, Status::Crash, Status::PassFailure,
                         Status::Ok, Status::InvalidIR}));
  EXPECT_EQ(statuses(*target, "cse", {"Cos"}), std::vector{Status::Hang});
}

TEST_F(TargetTest, ExecOfAssayOptAgreesWithBuiltin) {
  for (std::string rules : {"default", "tf-2019"}) {
    context = makeContext();
    std::vector<Program> programs;
    for (uint64_t seed = 0; seed < 300; ++seed) {
      Choices choices(seed);
      programs.push_back(generateProgram(*context, choices));
    }
    auto builtin = open("builtin", rules);
    auto exec = open("exec:assay-opt --rules " + rules);
    StringRef pipeline = "inline,tf-shape-inference,sccp,cse,canonicalize";
    auto inside = Examiner(*builtin).examine(programs, pipeline, true);
    auto outside = Examiner(*exec).examine(programs, pipeline, true);
    size_t findings = 0;
    for (auto [left, right] : llvm::zip_equal(inside, outside)) {
      EXPECT_EQ(left.verdict.status, right.verdict.status);
      EXPECT_EQ(left.verdict.kind, right.verdict.kind);
      findings += left.verdict.status == Verdict::Status::Finding;
    }
    EXPECT_EQ(findings > 0, rules == "tf-2019");
  }
}

TEST_F(TargetTest, PipelinesAreChecked) {
  for (const char *name : {"builtin", "exec:assay-opt"}) {
    auto target = open(name);
    EXPECT_EQ(llvm::cantFail(target->prepare(
                  "builtin.module(inline, func.func(cse), sccp)")),
              "inline,func.func(cse),sccp");
    EXPECT_TRUE(failsWith(target->prepare("cse,nonsense"), "'nonsense'"));
    EXPECT_TRUE(
        failsWith(target->prepare("canonicalize{nonsense=1}"), "cannot run"));
  }
}

TEST_F(TargetTest, BadTargetsAreExplained) {
  EXPECT_TRUE(failsWith(makeTarget({"nonsense"}), "unknown target"));
  EXPECT_TRUE(failsWith(makeTarget({"builtin", "", "x"}), "unknown rule set"));
  for (const char *name : {"tensorflow", "exec:assay-opt"})
    EXPECT_TRUE(failsWith(makeTarget({name, "", "tf-2019"}), "builtin only"));
  EXPECT_TRUE(failsWith(makeTarget({"exec: "}), "needs a command"));
  for (const char *name : {"exec:no-such-opt", "exec:./no-such-opt", "exec:/"})
    EXPECT_TRUE(failsWith(makeTarget({name}), "there is no program"));
  // With a shell, the last would be two commands.
  for (const char *name : {"exec:true", "exec:false", "exec:echo", "exec:cat",
                           "exec:true ; assay-opt"})
    EXPECT_TRUE(failsWith(makeTarget({name}), "does not work like tf-opt"));
}

} // namespace
