// What the builtin target takes for one generated program of 20 ops.

#include "generators/Generator.h"
#include "lib/dialect/Dialects.h"
#include "targets/BuiltinTarget.h"
#include "targets/Pipeline.h"

#include <benchmark/benchmark.h>

using namespace assay;

static void compile(benchmark::State &state, llvm::StringRef pipeline) {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<Program> programs;
  for (uint64_t seed = 0; seed < 256; ++seed) {
    Choices choices(seed);
    programs.push_back(generateProgram(*context, choices));
  }
  BuiltinTarget target;
  size_t next = 0;
  for ([[maybe_unused]] auto iteration : state)
    if (!target.compileOne(*programs[next++ % programs.size()].module, pipeline)
             .module)
      state.SkipWithError("a program does not compile");
}

BENCHMARK_CAPTURE(compile, no_pass, "");
BENCHMARK_CAPTURE(compile, canonicalize, kCanonicalize);
BENCHMARK_CAPTURE(compile, inference, kShapeInference);
BENCHMARK_CAPTURE(compile, both, kDefaultPipeline);
BENCHMARK_MAIN();
