// The cost of generating programs, and of running them.

#include "generators/Generator.h"
#include "generators/ProgramBuilder.h"
#include "lib/dialect/Dialects.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"

#include <benchmark/benchmark.h>

using namespace assay;

static GeneratorOptions optionsOf(const benchmark::State &state) {
  return {.ops = unsigned(state.range(0)), .control = unsigned(state.range(1))};
}

static void generate(benchmark::State &state) {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  uint64_t seed = 0;
  double ops = 0;
  for (auto _ : state) {
    Choices choices(seed++);
    Program program = generateProgram(*context, choices, optionsOf(state));
    ops += countOps(*program.module);
  }
  state.counters["ops"] = ops / seed;
}
BENCHMARK(generate)
    ->ArgNames({"ops", "control"})
    ->ArgsProduct({{20, 2000}, {0, 35, 100}})
    ->Unit(benchmark::kMicrosecond);

static void run(benchmark::State &state) {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<Program> programs;
  for (int64_t total = 0; total < 2000; total += state.range(0)) {
    Choices choices(total);
    programs.push_back(generateProgram(*context, choices, optionsOf(state)));
  }
  ConcreteDomain numbers;
  ReferenceEngine engine(numbers);
  size_t next = 0;
  for (auto _ : state) {
    const Program &program = programs[next++ % programs.size()];
    benchmark::DoNotOptimize(
        evaluate(program.entry, program.trials[0].input, engine));
  }
}
BENCHMARK(run)
    ->ArgNames({"ops", "control"})
    ->Args({20, 0})
    ->Args({20, 100})
    ->Unit(benchmark::kMicrosecond);

/// Ops so cheap that the interpreter's own cost shows.
static void runChain(benchmark::State &state) {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Choices choices(0);
  ConcreteDomain numbers;
  ReferenceEngine engine(numbers);
  ProgramBuilder b(*context, choices, engine);
  Node *x = b.operandOfShape(DType::F32, {4});
  for (int64_t ops = 0; ops < state.range(0); ++ops)
    x = b.emit("Neg", x).front();
  Program program = b.finish();
  for (auto _ : state)
    benchmark::DoNotOptimize(
        evaluate(program.entry, program.trials[0].input, engine));
}
BENCHMARK(runChain)->Arg(20)->Arg(1000)->Arg(100000)->Unit(
    benchmark::kMicrosecond);

BENCHMARK_MAIN();
