#include "fuzzers/properties/PassUnderTest.h"

#include "fuzzers/properties/ValueTypes.h"
#include "oracles/judge/Invariants.h"
#include "oracles/judge/Judge.h"
#include "targets/BuiltinTarget.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace assay;
using namespace mlir;

PassUnderTest::PassUnderTest(std::function<std::unique_ptr<Pass>()> create)
    : pipeline("pass-under-test") {
  auto builtin = std::make_unique<BuiltinTarget>();
  builtin->definePipeline(
      pipeline, [create = std::move(create)](OpPassManager &passes) {
        std::unique_ptr<Pass> pass = create();
        if (pass->getOpName() == ModuleOp::getOperationName())
          passes.addPass(std::move(pass));
        else
          passes.nest(pass->getOpName().value_or("func.func"))
              .addPass(std::move(pass));
      });
  target = std::move(builtin);
}

PassUnderTest::PassUnderTest(StringRef pipeline, std::unique_ptr<Target> target)
    : target(target ? std::move(target) : std::make_unique<BuiltinTarget>()) {
  llvm::Expected<std::string> prepared = this->target->prepare(pipeline);
  if (!prepared)
    throw std::invalid_argument(toString(prepared.takeError()));
  this->pipeline = *prepared;
}

OwningOpRef<ModuleOp> PassUnderTest::run(ModuleOp module) {
  using Status = Compiled::Status;
  Compiled output = target->compileOne(module, pipeline);
  if (output.status == Status::Hang)
    output = target->compileAfresh(module, pipeline);
  if (output.status == Status::Rejected || output.status == Status::Unreadable)
    RC_DISCARD(output.message);
  if (!output.module)
    RC_FAIL((output.status == Status::InvalidIR ? "the output is invalid: "
                                                : "there is no output: ") +
            output.message);
  return std::move(output.module);
}

void PassUnderTest::keepsMeaning(const Sample &sample, bool strict) {
  OwningOpRef<ModuleOp> output = run(sample.module());
  Verdict verdict = Judge(target->kernels()).compare(sample.program(), *output);
  if (verdict.status == Verdict::Status::Inconclusive)
    RC_DISCARD(verdict.reason);
  if (verdict.status == Verdict::Status::Finding ||
      (strict && verdict.isFault()))
    RC_FAIL(nameOf(*verdict.kind).str() + " fault\nbefore: " + verdict.before +
            "\nafter:  " + verdict.after + "\n" + debugString(output.get()));
}

void PassUnderTest::isIdempotent(const Sample &sample) {
  OwningOpRef<ModuleOp> once = run(sample.module()), twice = run(*once);
  if (!areSameProgram(*once, *twice))
    RC_FAIL("a second run changes\n" + debugString(once.get()) + "\ninto\n" +
            debugString(twice.get()));
}

void PassUnderTest::onlyRefines(const Sample &sample) {
  OwningOpRef<ModuleOp> input = sample.module().clone();
  numberOps(*input);
  OwningOpRef<ModuleOp> output = run(*input);
  auto before = numberedValues(*input);
  for (auto [key, value] : numberedValues(*output))
    if (Value old = before[key];
        old && !isAtLeastAsPrecise(value.getType(), old.getType()))
      RC_FAIL("a " + debugString(old.getType()) + " became " +
              debugString(value));
  if (std::string loosened = findLoosenedType(*input, *output);
      !loosened.empty())
    RC_FAIL(loosened);
}
