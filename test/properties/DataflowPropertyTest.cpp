// The dataflow conversions and the schedule change no outcome, by any bit.

#include "fuzzers/properties/PassUnderTest.h"
#include "lib/transforms/dataflow/Dataflow.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/interpreter/dataflow/Executor.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/Compare.h"
#include "targets/Pipeline.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Support/DebugStringHelper.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

using namespace assay;
using namespace mlir;

namespace {

using Conversion = LogicalResult (*)(ModuleOp);

size_t countNamed(ModuleOp module, StringRef prefix) {
  size_t count = 0;
  module.walk([&](Operation *op) {
    count += op->getName().getStringRef().starts_with(prefix);
  });
  return count;
}

/// Only a function of one block, and without device regions, can be lowered.
Sample drawFunctional() {
  static const rc::Gen<Sample> programs =
      samples({.control = 100, .graphs = 0});
  Sample sample = *programs;
  RC_PRE(countNamed(sample.module(), "cf.") == 0U);
  RC_PRE(countNamed(sample.module(), "tf_device.") == 0U);
  return sample;
}

Sample drawGraph() {
  static const rc::Gen<Sample> graphs = samples({.ops = 30, .graphs = 100});
  Sample sample = *graphs;
  RC_PRE(countNamed(sample.module(), "tf_executor.graph") != 0U);
  return sample;
}

/// Holds the program after each conversion, in any schedule, to the sample.
void keepsOutcomes(const Sample &sample,
                   std::initializer_list<Conversion> conversions) {
  ConcreteDomain numbers;
  ReferenceEngine engine(numbers);
  const Program &before = sample.program();
  Program after = before.clone();
  for (Conversion convert : conversions) {
    RC_ASSERT(succeeded(convert(*after.module)));
    RC_ASSERT(succeeded(verify(*after.module)));
    for (const Trial &trial : before.trials) {
      Outcome expected = evaluate(before.entry, trial.input, engine);
      RC_PRE(!expected.error && expected.misdeclared.empty());
      Outcome seen =
          evaluateInSchedule(*rc::gen::noShrink(rc::gen::arbitrary<uint32_t>()),
                             after.entry, trial.input, engine);
      if (seen.error || !seen.misdeclared.empty() ||
          gapBetween(expected.results, seen.results) != Gap::None)
        RC_FAIL("before: " + toString(expected) +
                "\nafter:  " + toString(seen) + " " + seen.misdeclared + "\n" +
                debugString(*after.module));
    }
  }
}

RC_GTEST_PROP(Dataflow, LoweringAndRaisingKeepMeaning, ()) {
  keepsOutcomes(drawFunctional(), {lowerControlFlow, raiseControlFlow});
}

RC_GTEST_PROP(Dataflow, ConversionsKeepMeaning, ()) {
  keepsOutcomes(drawFunctional(), {lowerControlFlow, convertControlToExecutor,
                                   convertExecutorToControl});
}

RC_GTEST_PROP(Dataflow, FlatteningAndRaisingKeepAGraphsMeaning, ()) {
  Sample sample = drawGraph();
  // `_tf` has room for one graph in a function.
  RC_PRE(sample.program().entry.front().getOperations().size() == 2U);
  keepsOutcomes(sample, {convertExecutorToControl, convertControlToExecutor});
  if (countNamed(sample.module(), "tf_executor.ControlTrigger") == 0)
    keepsOutcomes(sample, {raiseControlFlow});
}

RC_GTEST_PROP(Dataflow, SchedulesKeepMeaning, ()) {
  Conversion nothing = [](ModuleOp) { return success(); };
  keepsOutcomes(drawGraph(), {nothing, nothing, nothing});
}

RC_GTEST_PROP(Dataflow, TheCompilerKeepsAGraphsMeaning, ()) {
  static PassUnderTest compiler(kDefaultPipeline);
  compiler.keepsMeaning(drawGraph());
}

} // namespace
