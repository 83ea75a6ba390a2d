// How the time of the in-tree passes grows with the size of a program.

#include "lib/dialect/Dialects.h"
#include "lib/transforms/Passes.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/FormatVariadic.h"

#include <benchmark/benchmark.h>

using namespace mlir;

/// A function of about `ops` ops, in which `link` turns %v{0} into %v{1} with
/// the help of `opsPerLink` ops. Only the arguments have shapes.
static std::string chain(int64_t ops, int64_t opsPerLink, const char *link) {
  std::string text = R"(
    !any = tensor<*xf32>
    func.func @main(%x: tensor<?x4xf32>, %go: tensor<i1>) -> !any {
      %v0 = "tf.Neg"(%x) : (tensor<?x4xf32>) -> !any)";
  int64_t links = ops / opsPerLink;
  for (int64_t i : llvm::seq(links))
    text += llvm::formatv(link, i, i + 1);
  text += llvm::formatv("\nreturn %v{0} : !any }", links);
  return text + R"(
    func.func private @shared(%a: !any) -> !any { return %a : !any })";
}

static std::string straightLine(int64_t ops) {
  return chain(ops, 4, R"(
    %n{0} = "tf.Neg"(%v{0}) : (!any) -> !any
    %a{0} = "tf.AddV2"(%v{0}, %n{0}) : (!any, !any) -> !any
    %s{0} = "tf.Shape"(%a{0}) : (!any) -> tensor<?xi32>
    %v{1} = "tf.Reshape"(%a{0}, %s{0}) : (!any, tensor<?xi32>) -> !any)");
}

static std::string loopsAndCalls(int64_t ops) {
  return chain(ops, 4, R"(
    %v{1} = "tf.WhileRegion"(%v{0}) ({{
    ^bb0(%a: !any): "tf.Yield"(%go) : (tensor<i1>) -> ()
    }, {{
    ^bb0(%a: !any):
      %b = func.call @shared(%a) : (!any) -> !any
      "tf.Yield"(%b) : (!any) -> ()
    }) {{is_stateless = true} : (!any) -> !any)");
}

static void runPass(benchmark::State &state, std::string (*program)(int64_t),
                    std::unique_ptr<Pass> (*createPass)()) {
  std::unique_ptr<MLIRContext> context = assay::makeContext();
  DialectRegistry registry;
  assay::registerCompilerExtensions(registry);
  context->appendDialectRegistry(registry);
  auto original =
      parseSourceString<ModuleOp>(program(state.range()), context.get());
  PassManager passes(context.get());
  passes.enableVerifier(false);
  passes.addPass(createPass());
  for ([[maybe_unused]] auto iteration : state) {
    OwningOpRef<ModuleOp> module = original->clone();
    auto start = std::chrono::steady_clock::now();
    if (failed(passes.run(*module)))
      state.SkipWithError("the pass failed");
    state.SetIterationTime(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
            .count());
  }
  state.SetItemsProcessed(state.iterations() * state.range());
}

static void sizes(benchmark::internal::Benchmark *benchmark) {
  benchmark->Arg(20)->Arg(1000)->Arg(10000)->Arg(100000);
  benchmark->UseManualTime()->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(runPass, inferStraightLine, straightLine,
                  assay::createShapeInferencePass)
    ->Apply(sizes);
BENCHMARK_CAPTURE(runPass, inferLoopsAndCalls, loopsAndCalls,
                  assay::createShapeInferencePass)
    ->Apply(sizes);
BENCHMARK_CAPTURE(runPass, canonicalize, straightLine, createCanonicalizerPass)
    ->Apply(sizes);

BENCHMARK_MAIN();
