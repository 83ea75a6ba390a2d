// Properties of the generator and the in-tree compiler, and how failures
// shrink.

#include "fuzzers/properties/PassUnderTest.h"
#include "lib/dialect/Dialects.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/judge/Invariants.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "targets/ModuleText.h"
#include "targets/Pipeline.h"
#include "test/planted/PlantedFaults.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

#include <gtest/gtest.h>
#include <rapidcheck/detail/TestListenerAdapter.h>
#include <rapidcheck/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

Outcome run(func::FuncOp function, const Input &input,
            ValueObserver observe = {}) {
  ConcreteDomain numbers;
  ReferenceEngine engine(numbers);
  return evaluate(function, input, engine, observe);
}

RC_GTEST_PROP(Generated, ProgramsVerifyAndRun, (const Sample &sample)) {
  RC_ASSERT(succeeded(verify(sample.module())));
  RC_ASSERT(!sample.program().trials.empty());
  for (const Trial &trial : sample.program().trials) {
    Outcome outcome = run(sample.program().entry, trial.input);
    RC_ASSERT(!outcome.error.has_value());
    if (trial.expected)
      RC_ASSERT(toString(outcome) == toString(*trial.expected));
  }
}

RC_GTEST_PROP(Generated, ProgramsPrintAndParse, (const Sample &sample)) {
  static PassUnderTest compiler(kDefaultPipeline);
  OwningOpRef<ModuleOp> output = compiler.run(sample.module());
  for (ModuleOp module : {sample.module(), *output}) {
    OwningOpRef<ModuleOp> copy = module.clone();
    std::string text = printForCompiler(*copy);
    Compiled reread = parseOutput(text, module.getContext());
    RC_ASSERT(reread.message == "");
    RC_ASSERT(areSameProgram(module, *reread.module));
    RC_ASSERT(printForCompiler(*reread.module) == text);
  }
}

RC_GTEST_PROP(Canonicalize, KeepsMeaning, (const Sample &sample)) {
  static PassUnderTest pass(kCanonicalize);
  pass.keepsMeaning(sample);
}

RC_GTEST_PROP(Canonicalize, ConvergesAndIsIdempotent, (const Sample &sample)) {
  static PassUnderTest pass("canonicalize{test-convergence=true}");
  pass.isIdempotent(sample);
}

RC_GTEST_PROP(Pipelines, KeepMeaning, (const Sample &sample)) {
  static PassUnderTest passes(
      "tf-shape-inference,canonicalize,inline,sccp,cse");
  passes.keepsMeaning(sample);
}

RC_GTEST_PROP(Inference, TypesHoldAtRunTime, (const Sample &sample)) {
  static PassUnderTest pass(kShapeInference);
  OwningOpRef<ModuleOp> output = pass.run(sample.module());
  for (const Trial &trial : sample.program().trials) {
    size_t contradicted = 0;
    Outcome outcome =
        run(sample.program().entryIn(*output), trial.input,
            [&](Value value, const Tensor &tensor) {
              auto type = dyn_cast<RankedTensorType>(value.getType());
              contradicted += type && failed(verifyCompatibleShape(
                                          type.getShape(), tensor.shape()));
            });
    RC_ASSERT(contradicted == 0U);
    RC_ASSERT(!outcome.error.has_value());
  }
}

RC_GTEST_PROP(Inference, OnlyRefinesAndIsIdempotent, (const Sample &sample)) {
  static PassUnderTest pass(kShapeInference);
  pass.onlyRefines(sample);
  pass.isIdempotent(sample);
}

/// The last program on which `property` failed, which is the shrunk one.
struct Failure {
  size_t firstOps = 0, ops = 0;
  std::string text, message;
};

Failure falsify(const std::function<void(const Sample &)> &property,
                uint64_t seed = 1) {
  Failure failure;
  rc::Gen<Sample> large =
      rc::gen::resize(rc::kNominalSize, samples({.ops = 30}));
  rc::detail::TestListenerAdapter quiet;
  auto result = rc::detail::checkTestable(
      [&] {
        Sample sample = *large;
        try {
          property(sample);
        } catch (const rc::detail::CaseResult &) {
          failure.ops = countOps(sample.module());
          failure.firstOps = std::max(failure.firstOps, failure.ops);
          throw;
        }
      },
      rc::detail::TestMetadata(),
      rc::detail::TestParams{.seed = seed, .maxSuccess = 5000}, quiet);
  if (rc::detail::FailureResult found; result.match(found)) {
    failure.text = found.counterExample.front().second;
    failure.message = found.description;
  }
  return failure;
}

TEST(Shrinking, LeavesAFewOpsOfMLIR) {
  PassUnderTest faulty(kCanonicalize,
                       makeFaultyTarget(plantedFault("FloorModToMod")));
  for (uint64_t seed : {1, 2, 3}) {
    Failure failure = falsify(
        [&](const Sample &sample) { faulty.keepsMeaning(sample); }, seed);
    EXPECT_GT(failure.firstOps, 15U);
    EXPECT_LE(failure.ops, 3U) << failure.text;
    EXPECT_TRUE(StringRef(failure.text).contains("\"tf.FloorMod\""));
    EXPECT_TRUE(parseOutput(failure.text, makeContext().get()).message.empty());
  }
}

TEST(Shrinking, NoBytesMakeTheSmallestProgram) {
  rc::Shrinkable<Sample> root = samples()(rc::Random(1), rc::kNominalSize);
  EXPECT_GT(countOps(root.value().module()), 10U);
  EXPECT_EQ(countOps(root.shrinks().next()->value().module()), 0U);
}

/// Forgets what it knew of one more result on every run.
struct Loosen : PassWrapper<Loosen, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Loosen)

  void runOnOperation() final {
    getOperation().walk([](Operation *op) {
      if (!op->hasTrait<OpTrait::SameOperandsAndResultShape>() ||
          !isa<RankedTensorType>(op->getResultTypes().front()) ||
          llvm::any_of(op->getUsers(),
                       llvm::IsaPred<func::ReturnOp, func::CallOp>))
        return WalkResult::advance();
      Value result = op->getResult(0);
      result.setType(UnrankedTensorType::get(getElementTypeOrSelf(result)));
      return WalkResult::interrupt();
    });
  }
};

TEST(Assertions, FailOnAPassThatBreaksThem) {
  auto pass = PassUnderTest::of<Loosen>();
  EXPECT_TRUE(StringRef(falsify([&](const Sample &sample) {
                          pass.onlyRefines(sample);
                        }).message)
                  .contains(" became "));
  EXPECT_TRUE(StringRef(falsify([&](const Sample &sample) {
                          pass.isIdempotent(sample);
                        }).message)
                  .contains("a second run changes"));
  EXPECT_THROW(PassUnderTest("no-such-pass"), std::invalid_argument);
}

} // namespace
