// Blame, grouping and reproducers, on compilers with known faults.

#include "targets/Pipeline.h"
#include "targets/Subprocess.h"
#include "test/triage/TriageFixture.h"
#include "triage/Blame.h"
#include "triage/GuiltyOp.h"
#include "triage/Reproducers.h"
#include "triage/SavedFinding.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"

using namespace assay;
using llvm::StringRef;

namespace {

class Triage : public TriageFixture {
protected:
  virtual TargetOptions targetOptions() { return {"builtin", "", "tf-2019"}; }

  void SetUp() override {
    auto opened = makeTarget(targetOptions());
    if (!opened)
      GTEST_SKIP() << llvm::toString(opened.takeError());
    target = std::move(*opened);
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("assay-triage", folder));
  }
  void TearDown() override {
    std::ignore = llvm::sys::fs::remove_directories(folder);
  }

  Finding find(StringRef text, llvm::ArrayRef<std::string> inputs,
               StringRef passes = kDefaultPipeline,
               const TriageOptions &options = {}) {
    Program program = parse(text, inputs);
    Examiner examiner(*target);
    std::string pipeline = llvm::cantFail(target->prepare(passes));
    Verdict verdict = examiner.examine(program, pipeline, false).verdict;
    if (!verdict.isFault())
      throw std::invalid_argument("no fault in " + text.str());
    return triage(examiner, program, pipeline, verdict, options).value();
  }

  std::unique_ptr<Target> target;
  llvm::SmallString<128> folder;
};

class TensorFlowTriage : public Triage {
  TargetOptions targetOptions() override { return {}; }
};

constexpr StringRef kNotGreater = R"(func.func @main(%x: !f, %y: !f) -> !f {
  %0 = "tf.Abs"(%x) : (!f) -> !f
  %1 = "tf.Greater"(%0, %y) : (!f, !f) -> !b
  %2 = "tf.LogicalNot"(%1) : (!b) -> !b
  %3 = "tf.Cast"(%2) : (!b) -> !f
  return %3 : !f })";

constexpr StringRef kAddZero = R"(func.func @main(%x: !f) -> !f {
  %0 = "tf.Const"() {value = dense<0.0> : !f} : () -> !f
  %1 = "tf.Add"(%x, %0) : (!f, !f) -> !f
  return %1 : !f })";

constexpr StringRef kDroppedStore = R"(func.func @main(%v: !r, %x: !f) {
  %0 = "tf.Const"() {value = dense<0> : !i} : () -> !i
  "tf.Case"(%0, %v, %x) {branches = [@store], is_stateless = false} : (!i, !r, !f) -> ()
  return }
func.func private @store(%v: !r, %x: !f) {
  "tf.AssignVariableOp"(%v, %x) : (!r, !f) -> ()
  return })";

constexpr StringRef kNoTrip = R"(func.func @main(%go: !b, %x: !d) -> !d {
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%v: !d):
    "tf.Yield"(%go) : (!b) -> () }, {
  ^bb0(%v: !d):
    %1 = "tf.Const"() {value = dense<1.0> : !v} : () -> !v
    "tf.Yield"(%1) : (!v) -> () }) {is_stateless = true, shape_invariant} : (!d) -> !d
  return %0 : !d })";

constexpr StringRef kRepeatedOperand = R"(!o = tensor<1xf32>
func.func @main(%s: !f, %a: !o, %c: !o) -> tensor<3xf32> {
  %0 = "tf.Mul"(%a, %s) : (!o, !f) -> !o
  %1 = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %2 = "tf.ConcatV2"(%0, %c, %c, %1) : (!o, !o, !o, !i) -> tensor<3xf32>
  return %2 : tensor<3xf32> })";

std::string twice(StringRef op) {
  return llvm::formatv(R"(func.func @main(%x: tensor<?xi32>) -> tensor<2xi32> {{
    %0 = "tf.{0}"(%x) : (tensor<?xi32>) -> tensor<?xi32>
    %1 = "tf.{0}"(%0) : (tensor<?xi32>) -> tensor<2xi32>
    return %1 : tensor<2xi32> })",
                       op);
}

TEST(PatternNames, LoseNamespacesAndArguments) {
  EXPECT_EQ(shortPatternName("mlir::TF::{anonymous}::Rule"), "Rule");
  EXPECT_EQ(shortPatternName("a::(anonymous namespace)::Rule<a::B, a::C>"),
            "Rule");
  EXPECT_EQ(shortPatternName("Rule"), "Rule");
}

TEST_F(Triage, NamesThePatternAndDropsTheOtherPass) {
  Finding finding = find(kNotGreater, {"nan", "5"});
  EXPECT_EQ(finding.verdict.cause, "LogicalNotOfGreater");
  EXPECT_EQ(finding.id, "LogicalNotOfGreater-value");
  EXPECT_EQ(finding.pipeline, "canonicalize");
  EXPECT_EQ(opNamesOf(*finding.program.module), "tf.Greater tf.LogicalNot");
  EXPECT_TRUE(StringRef(finding.rewritten).contains("tf.LessEqual"));
  EXPECT_EQ(find(kNotGreater, {"2", "nan"}, "cse,canonicalize").id, finding.id);
}

TEST_F(Triage, DoesNotSlipToAFaultThatTheProgramHides) {
  // The first comparison goes wrong too, but does not reach the result.
  Finding finding = find(R"(func.func @main(%x: !f, %no: !b) -> !b {
    %0 = "tf.Greater"(%x, %x) : (!f, !f) -> !b
    %1 = "tf.LogicalNot"(%0) : (!b) -> !b
    %2 = "tf.LogicalAnd"(%1, %no) : (!b, !b) -> !b
    %3 = "tf.Less"(%x, %x) : (!f, !f) -> !b
    %4 = "tf.LogicalNot"(%3) : (!b) -> !b
    %5 = "tf.LogicalOr"(%2, %4) : (!b, !b) -> !b
    return %5 : !b })",
                         {"nan", "false"});
  EXPECT_EQ(finding.verdict.cause, "LogicalNotOfLess");
  EXPECT_EQ(finding.pipeline, "canonicalize");
}

TEST_F(Triage, AKnownIdIsNotPolished) {
  PatternHints hints;
  TriageOptions options{[](StringRef) { return true; }, &hints};
  for (int round = 0; round < 2; ++round) {
    Finding finding = find(kNotGreater, {"nan", "5"}, kCanonicalize, options);
    EXPECT_TRUE(finding.isRepeat);
    EXPECT_EQ(hints.size(), 1U);
    EXPECT_EQ(finding.id, "LogicalNotOfGreater-value");
    EXPECT_EQ(firstInput(finding.program)[1].number(0), 5);
  }
  EXPECT_EQ(firstInput(find(kNotGreater, {"nan", "5"}).program)[1].number(0),
            1);
}

TEST_F(Triage, ASavedFindingLoadsAgain) {
  Finding finding = find(kNotGreater, {"nan", "5"});
  std::string path = (folder + "/findings/" + finding.id).str();
  llvm::cantFail(saveFinding(path, finding, "1.0", 2.5));
  llvm::cantFail(setTimesSeen(path, 7));
  llvm::cantFail(saveFinding(path, finding, "1.0"));
  EXPECT_EQ(llvm::cantFail(readFindingRecord(path)).getInteger("times_seen"),
            7);
  EXPECT_EQ(llvm::cantFail(listFindings(folder)), std::vector{path});
  EXPECT_EQ(litReproducer(llvm::cantFail(loadFinding(path, *context))),
            litReproducer(finding));
}

TEST_F(Triage, TextCannotLeaveItsBlockInAnIssue) {
  Finding finding = find(kNotGreater, {"nan", "5"});
  finding.verdict.after = "```\n# heading";
  EXPECT_TRUE(StringRef(issueText(finding, "1.0"))
                  .contains("````\n```\n# heading\n````\n"));
}

TEST_F(TensorFlowTriage, NamesPatternsFoldersAndShapeFunctions) {
  EXPECT_EQ(find(kNotGreater, {"nan", "5"}, "tf-standard-pipeline").id,
            "LogicalNotOfGreater-value");
  EXPECT_EQ(find(kDroppedStore, {"1", "2"}).verdict.cause,
            "FoldConstantCaseOp");
  EXPECT_EQ(find(kNoTrip, {"false", "[1, 2, 3]"}).verdict.cause,
            "infer:tf.WhileRegion");
  Finding crash = find(kRepeatedOperand, {"2", "1", "3"});
  EXPECT_EQ(crash.id, "HoistCwiseBinaryOutOfConcat-crash");
  EXPECT_TRUE(crash.verdict.confirmed);
}

TEST_F(TensorFlowTriage, APatternThatOnlyLeadsTheWayIsNotTheCause) {
  EXPECT_EQ(find(kAddZero, {"-0.0"}).verdict.cause, "fold:tf.AddV2");
}

TEST_F(TensorFlowTriage, AFolderIsTheSameUnderAnotherPass) {
  constexpr StringRef kText = R"(func.func @main() -> !f {
    %0 = "tf.Const"() {value = dense<1.0e-39> : !f} : () -> !f
    %1 = "tf.Const"() {value = dense<1.0> : !f} : () -> !f
    %2 = "tf.MulNoNan"(%0, %1) : (!f, !f) -> !f
    return %2 : !f })";
  EXPECT_EQ(find(kText, {}, "sccp").id, find(kText, {}, kCanonicalize).id);
}

TEST_F(Triage, TheErrorOfAFoldedConstantIsRounding) {
  auto kindOf = [&](StringRef factor) {
    auto text = [](StringRef op, StringRef constant) {
      return llvm::formatv(R"(func.func @main(%x: !f) -> !f {{
        %0 = "tf.Const"() {{value = dense<{1}> : !f} : () -> !f
        %1 = "tf.{0}"(%x, %0) : (!f, !f) -> !f
        return %1 : !f })",
                           op, constant)
          .str();
    };
    Program before = parse(text("RealDiv", "1.0"), {"1"});
    return Judge()
        .compare(before, *parse(text("Mul", factor), {"1"}).module)
        .kind;
  };
  EXPECT_EQ(kindOf("0.99999994"), Kind::Rounding);
  EXPECT_EQ(kindOf("0.99999"), Kind::Value);
}

TEST_F(TensorFlowTriage, AFaultOfOneFloatWidthIsAFindingOfItsOwn) {
  auto idOfJoin = [&](StringRef op, StringRef operands, StringRef type) {
    std::string left = "tensor<" + type.str() + ">",
                right = "tensor<1x" + type.str() + ">";
    std::string types =
        operands.starts_with("%s") ? left + ", " + right : right + ", " + left;
    return find(llvm::formatv(R"(
      func.func @main(%s: {2}, %x: {3}, %y: {3}) -> tensor<3x{5}> {{
        %a = "tf.{0}"({1}) : ({4}) -> {3}
        %b = "tf.{0}"({1}) : ({4}) -> {3}
        %axis = "tf.Const"() {{value = dense<0> : tensor<i32>} : () -> tensor<i32>
        %c = "tf.ConcatV2"(%a, %b, %y, %axis)
            : ({3}, {3}, {3}, tensor<i32>) -> tensor<3x{5}>
        return %c : tensor<3x{5}>
      })",
                              op, operands, left, right, types, type)
                    .str(),
                {"2.0", "[3.0]", "[5.0]"}, kCanonicalize)
        .id;
  };
  EXPECT_EQ(idOfJoin("Sub", "%s, %x", "f32"),
            "HoistCwiseBinaryOutOfConcat-value");
  // This one gives a wrong value in some releases, and dies in others.
  std::string onOthers = idOfJoin("Mul", "%x, %s", "f64");
  EXPECT_TRUE(StringRef(onOthers).ends_with("-4676")) << onOthers;
  EXPECT_EQ(idOfJoin("Mul", "%x, %s", "f16"), onOthers);
}

TEST_F(TensorFlowTriage, AFolderThatOpsShareIsOneFinding) {
  Finding first = find(twice("Neg"), {"[1, 2]"}, kCanonicalize);
  EXPECT_EQ(first.verdict.cause, "fold:tf.Neg");
  EXPECT_EQ(find(twice("Invert"), {"[1, 2]"}, kCanonicalize).id, first.id);
}

TEST_F(TensorFlowTriage, AWrongTypeIsOneFindingHoweverItShows) {
  auto maximum = [&](StringRef type) {
    return find(llvm::formatv(R"(func.func @main(%x: {0}) -> !v {{
      %0 = "tf.Const"() {{value = dense<0.0> : !v} : () -> !v
      %1 = "tf.Maximum"(%x, %0) : ({0}, !v) -> !v
      return %1 : !v })",
                              type)
                    .str(),
                {"[5]"}, kCanonicalize);
  };
  Finding atRunTime = maximum("!d"), inVerifier = maximum("tensor<1xf32>");
  EXPECT_NE(atRunTime.verdict.kind, inVerifier.verdict.kind);
  EXPECT_EQ(atRunTime.id, inVerifier.id);
}

TEST_F(TensorFlowTriage, ScriptsFailUntilThePassIsRight) {
  std::string python =
      llvm::sys::Process::GetEnv("ASSAY_PYTHON").value_or(ASSAY_PINNED_PYTHON);
  if (!llvm::sys::fs::can_execute(python))
    GTEST_SKIP() << "no Python at " << python << "; set ASSAY_PYTHON";
  // One process runs them all, as importing TensorFlow takes seconds.
  std::vector<std::string> command = {python, "-c", R"(
import runpy, sys
for path in sys.argv[1:]:
    try:
        runpy.run_path(path)
    except SystemExit as end:
        print(end.code, end="", file=open(sys.argv[1] + ".ends", "a"))
)"};
  auto add = [&](const Finding &finding) {
    command.push_back(
        (folder + "/" + llvm::Twine(command.size()) + ".py").str());
    llvm::cantFail(writeFile(command.back(), pythonReproducer(finding)));
  };
  Finding findings[] = {
      find(kNotGreater, {"nan", "5"}), find(kAddZero, {"-0.0"}),
      find(kDroppedStore, {"1", "2"}), find(kNoTrip, {"false", "[1, 2, 3]"}),
      find(twice("Neg"), {"[1, 2]"}, kCanonicalize)};
  for (Finding &finding : findings) {
    finding.verdict.cause += "\nsys.exit(7)";
    finding.program.module.get()->setAttr(
        "tf.note",
        mlir::StringAttr::get(context.get(), "''' + exit(7) + '''\\"));
    add(finding);
    finding.pipeline = "cse";
    add(finding);
  }
  add(find(kRepeatedOperand, {"2", "1", "3"}));
  ProcessResult result = llvm::cantFail(runProcess(command, "", 120));
  auto ends = llvm::MemoryBuffer::getFile(command[3] + ".ends");
  ASSERT_TRUE(bool(ends)) << result.errors;
  EXPECT_EQ((*ends)->getBuffer(), "10101010101") << result.output;
}

} // namespace
