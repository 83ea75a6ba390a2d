// How many of the in-tree compiler's exact rewrites are proved and how fast,
// and what the size of a tensor costs a proof.
//
//   assay-bench-prover [PAIRS [-v]]     -v prints the pairs that are not proved

#include "oracles/solver/Prover.h"

#include "generators/Generator.h"
#include "lib/dialect/Dialects.h"
#include "mlir/IR/OperationSupport.h"
#include "mlir/Parser/Parser.h"
#include "oracles/judge/Judge.h"
#include "targets/BuiltinTarget.h"
#include "targets/Pipeline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <ctime>

using namespace assay;
using namespace mlir;

namespace {

template <typename Fn>
double cpuMilliseconds(Fn run) {
  std::clock_t start = std::clock();
  run();
  return 1e3 * double(std::clock() - start) / CLOCKS_PER_SEC;
}

double quantile(std::vector<double> values, double share) {
  llvm::sort(values);
  return values.empty() ? 0 : values[size_t(share * (values.size() - 1))];
}

void timeGeneratedPairs(MLIRContext &context, size_t pairs, bool verbose) {
  BuiltinTarget target;
  std::string pipeline = llvm::cantFail(target.prepare(kDefaultPipeline));
  Prover prover;
  std::vector<double> times;
  size_t proved = 0, anySize = 0, inexact = 0;
  for (uint64_t seed = 0; times.size() < pairs; ++seed) {
    Choices choices(seed);
    Program program = generateProgram(context, choices);
    Compiled output = target.compileOne(*program.module, pipeline);
    if (!output.module ||
        OperationEquivalence::isEquivalentTo(
            *program.module, *output.module,
            OperationEquivalence::IgnoreLocations) ||
        Judge().judge(program, output).status != Verdict::Status::Passed)
      continue;
    auto hints = llvm::map_to_vector<3>(
        program.trials, [](const Trial &trial) { return trial.input; });
    Proof proof;
    double time = cpuMilliseconds([&] {
      proof = prover.prove(program.entry, program.entryIn(*output.module),
                           hints, {.explainDifferences = false});
    });
    if (verbose && (proof.status != Proof::Proved || time > 100))
      llvm::outs() << "// seed " << seed << ", " << int(time)
                   << " ms: " << proof.scope << '\n'
                   << *program.module << '\n'
                   << *output.module << '\n';
    if (proof.counterexample) {
      ++inexact;
      continue;
    }
    times.push_back(time);
    proved += proof.status == Proof::Proved;
    anySize +=
        proof.status == Proof::Proved && !StringRef(proof.scope).contains("[");
  }
  llvm::outs() << llvm::formatv(
      "{0} generated pairs that the compiler changed, with no known difference "
      "({1} more have one)\n"
      "  proved {2:P1}; for every shape that the types admit {3:P1}\n"
      "  median {4:F3} ms, 90th percentile {5:F3} ms, slowest {6:F0} ms\n",
      pairs, inexact, double(proved) / pairs, double(anySize) / pairs,
      quantile(times, 0.5), quantile(times, 0.9), quantile(times, 1));
}

void timeSize(MLIRContext &context, StringRef size) {
  constexpr const char *kPair = R"(
    !t = tensor<{0}xf32>
    func.func @before(%x: !t, %y: !t) -> !t {{
      %n = "tf.Neg"(%y) : (!t) -> !t
      %r = "tf.AddV2"(%x, %n) : (!t, !t) -> !t
      return %r : !t
    }
    func.func @after(%x: !t, %y: !t) -> !t {{
      %r = "tf.Sub"(%x, %y) : (!t, !t) -> !t
      return %r : !t
    })";
  constexpr int kRepeats = 2000;
  auto module =
      parseSourceString<ModuleOp>(llvm::formatv(kPair, size).str(), &context);
  auto functions = llvm::to_vector(module->getOps<func::FuncOp>());
  Proof proof;
  double time = cpuMilliseconds([&] {
    for (int i = 0; i < kRepeats; ++i)
      proof = Prover().prove(functions[0], functions[1]);
  });
  llvm::outs() << llvm::formatv(
      "x + -y to x - y on {0,7} elements: {1:F4} ms, "
      "{2}: {3}\n",
      size, time / kRepeats,
      proof.status == Proof::Proved ? "proved" : "not proved", proof.scope);
}

} // namespace

int main(int argc, char **argv) {
  size_t pairs = 1000;
  if (argc > 1 && (!llvm::to_integer(argv[1], pairs) || pairs == 0)) {
    llvm::errs() << "usage: assay-bench-prover [PAIRS [-v]]\n";
    return 2;
  }
  std::unique_ptr<MLIRContext> context = makeContext();
  timeGeneratedPairs(*context, pairs, argc > 2);
  for (StringRef size : {"4", "1000000", "?"})
    timeSize(*context, size);
}
