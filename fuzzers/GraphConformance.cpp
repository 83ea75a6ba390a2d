#include "fuzzers/GraphConformance.h"

#include "generators/Generator.h"
#include "lib/dialect/Dialects.h"
#include "mlir/Support/DebugStringHelper.h"
#include "oracles/domain/EnclosureDomain.h"
#include "oracles/interpreter/dataflow/Executor.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/Compare.h"
#include "oracles/tensor/TensorIR.h"
#include "targets/tensorflow/Kernels.h"

using namespace assay;
using namespace mlir;

static Outcome runFlattened(const Program &program, const Input &input,
                            Kernels &kernels) {
  try {
    return {kernels.runGraph(program.entry, input)};
  } catch (EvalError &error) {
    return {{}, std::move(error)};
  }
}

/// Whether the semantics allow the session's results. Some kernels leave an
/// output unset, so two runs of them differ.
static bool areAllowed(const Program &program, const Input &input,
                       ArrayRef<Tensor> results) {
  EnclosureDomain sets;
  ReferenceEngine engine(sets);
  Outcome bounds = evaluate(program.entry, input, engine);
  return !bounds.error &&
         llvm::equal(ArrayRef(bounds.results).take_front(results.size()),
                     results, mayBeEqual);
}

static void compare(const Program &program, Choices &choices, Kernels &kernels,
                    ConformanceReport &report) {
  constexpr size_t kMaxExamples = 3;
  const Input &input =
      program.trials[choices.below(program.trials.size())].input;
  Outcome real = runFlattened(program, input, kernels);
  if (real.stoppedBy(Stop::Unsupported)) {
    ++report.undefined;
    return;
  }
  Outcome ours =
      evaluateInSchedule(choices.bits(), program.entry, input, kernels);
  ++report.instances;
  // Only the interpreter gives the values of named variables, which come last.
  ArrayRef<Tensor> shared =
      ArrayRef(ours.results).take_front(real.results.size());
  if (real.error && ours.assertFailed &&
      StringRef(real.error->message).contains("assertion failed")) {
    ++report.bothRefuse;
  } else if (!real.error && !ours.error && !ours.assertFailed &&
             gapBetween(shared, real.results) == Gap::None) {
    ++report.exact;
  } else if (!real.error && !ours.error && !ours.assertFailed &&
             areAllowed(program, input, real.results)) {
    ++report.withinTolerance;
  } else if (++report.unexplained <= kMaxExamples) {
    report.examples.push_back(
        debugString(*program.module) +
        "\n  input:       " + toString(Outcome{Tensors(ArrayRef(input))}) +
        "\n  interpreter: " + toString(ours) +
        "\n  session:     " + toString(real));
  }
}

ConformanceReport assay::checkGraphConformance(Kernels &kernels, size_t graphs,
                                               uint64_t seed) {
  constexpr size_t kDrawsPerGraph = 20;
  std::unique_ptr<MLIRContext> context = makeContext();
  ScopedDiagnosticHandler quiet(context.get(),
                                [](Diagnostic &) { return success(); });
  ConformanceReport report;
  for (size_t draw = 0;
       report.instances < graphs && draw < kDrawsPerGraph * graphs; ++draw) {
    Choices choices(seed, draw);
    Program program = generateProgram(
        *context, choices, {.ops = 24, .control = 100, .graphs = 100});
    compare(program, choices, kernels, report);
  }
  return report;
}
