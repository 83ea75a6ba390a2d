// How converting and interpreting graphs grow, from 1,000 to 100,000 nodes.

#include "lib/dialect/Dialects.h"
#include "lib/transforms/dataflow/Dataflow.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/interpreter/Interpreter.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/TensorIR.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <benchmark/benchmark.h>

using namespace mlir;
using namespace assay;
using llvm::formatv;

namespace {

constexpr StringLiteral prelude = R"(
!t = tensor<i32>
!p = tensor<i1>
func.func private @step(%x: !t) -> !t {
  %y = "tf.Neg"(%x) : (!t) -> !t
  return %y : !t
}
func.func private @test(%x: !t) -> !p {
  %p = "tf.ToBool"(%x) : (!t) -> !p
  "tf.Assert"(%p, %x) : (!p, !t) -> ()
  return %p : !p
}
)";

/// A function that repeats `line`, which makes `%x{1}` of `%x{0}`.
std::string sequence(const char *line, int count) {
  std::string text = "func.func @main(%x0: !t, %p: !p) -> !t {\n";
  for (int i = 0; i < count; ++i)
    text += formatv(line, i, i + 1);
  return text + formatv("return %x{0} : !t }", count).str();
}

std::string chain(int count) {
  return sequence("%x{1} = \"tf.Neg\"(%x{0}) : (!t) -> !t\n", count);
}

std::string branches(int count) {
  return sequence(
      "%x{1} = \"tf.If\"(%p, %x{0}) {{then_branch = @step, "
      "else_branch = @step, is_stateless = true} : (!p, !t) -> !t\n",
      count);
}

std::string loops(int count) {
  return sequence("%x{1} = \"tf.While\"(%x{0}) {{cond = @test, body = @step, "
                  "is_stateless = false} : (!t) -> !t\n",
                  count);
}

/// Each branch is inside the one before.
std::string nest(int count) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += formatv(R"(func.func {0} @f{1}(%x: !t) -> !t {{
      %y = "tf.If"(%x, %x) {{then_branch = @step, else_branch = @{2},
                             is_stateless = true} : (!t, !t) -> !t
      return %y : !t })",
                    i == 0 ? "" : "private", i,
                    i + 1 == count ? "step" : "f" + std::to_string(i + 1));
  return text;
}

/// One loop of many variables.
std::string wide(int count) {
  auto list = [&](const char *item) {
    return llvm::join(llvm::map_to_vector(
                          llvm::seq(count),
                          [&](int i) { return formatv(false, item, i).str(); }),
                      ", ");
  };
  return formatv(R"(
    func.func private @cond({0}) -> !t {{ return %x0 : !t }
    func.func private @body({0}) -> ({1}) {{ return {2} : {1} }
    func.func @main({0}) -> !t {{
      %y:{3} = "tf.While"({2}) {{cond = @cond, body = @body,
                                 is_stateless = true} : ({1}) -> ({1})
      return %y#0 : !t })",
                 list("%x{0}: !t"), list("!t"), list("%x{0}"), count);
}

/// One loop that counts down, by way of a variable.
std::string trips(int count) {
  return formatv(R"(
    !v = tensor<!tf_type.resource<!t>>
    func.func private @cond(%x: !t, %v: !v) -> !t {{ return %x : !t }
    func.func private @body(%x: !t, %v: !v) -> (!t, !v) {{
      %one = "tf.Const"() {{value = dense<1> : !t} : () -> !t
      "tf.AssignVariableOp"(%v, %one) : (!v, !t) -> ()
      %y = "tf.Sub"(%x, %one) : (!t, !t) -> !t
      return %y, %v : !t, !v }
    func.func @main(%v: !v) -> !t {{
      %n = "tf.Const"() {{value = dense<{0}> : !t} : () -> !t
      %y:2 = "tf.While"(%n, %v) {{cond = @cond, body = @body,
                                  is_stateless = false} : (!t, !v) -> (!t, !v)
      return %y#0 : !t })",
                 count);
}

/// Runs the public function on zeros, so that only `trips` goes round a loop.
LogicalResult interpret(ModuleOp module) {
  auto entry =
      *llvm::find_if(module.getOps<func::FuncOp>(),
                     [](func::FuncOp each) { return each.isPublic(); });
  Input input;
  for (Type type : inputTypes(entry))
    input.push_back(Tensor::zeros(dtypeOf(type).value_or(DType::I32), {}));
  ConcreteDomain numbers;
  ReferenceEngine engine(numbers);
  return failure(evaluate(entry, input, engine).error.has_value());
}

using Program = std::string (*)(int count);
using Conversion = LogicalResult (*)(ModuleOp);

OwningOpRef<ModuleOp> parse(Program program, int count, MLIRContext *context) {
  return parseSourceString<ModuleOp>((prelude + program(count)).str(), context);
}

int64_t countNodes(ModuleOp program) {
  OwningOpRef<ModuleOp> graph = program.clone();
  if (failed(lowerControlFlow(*graph)))
    llvm::reportFatalInternalError("the program cannot be lowered");
  int64_t nodes = 0;
  for (auto function : graph->getOps<func::FuncOp>())
    if (function.isPublic())
      nodes += function.front().getOperations().size();
  return nodes;
}

/// Times the last of `conversions`; the others prepare its input.
void measure(benchmark::State &state, Program program,
             const std::vector<Conversion> &conversions) {
  std::unique_ptr<MLIRContext> context = makeContext();
  constexpr int sample = 100;
  int count = state.range() * sample /
              countNodes(*parse(program, sample, context.get()));
  OwningOpRef<ModuleOp> input = parse(program, count, context.get());
  state.counters["nodes"] = countNodes(*input);
  for (Conversion prepare : ArrayRef(conversions).drop_back())
    if (failed(prepare(*input)))
      return state.SkipWithError("the input cannot be prepared");

  OwningOpRef<ModuleOp> module;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    module = input->clone();
    state.ResumeTiming();
    if (failed(conversions.back()(*module)))
      return state.SkipWithError("the conversion failed");
  }
  if (failed(verify(*module)))
    state.SkipWithError("the output does not verify");
}

void measureTrips(benchmark::State &state) {
  std::unique_ptr<MLIRContext> context = makeContext();
  int64_t nodes = countNodes(*parse(trips, 1, context.get()));
  OwningOpRef<ModuleOp> graph =
      parse(trips, state.range() / nodes, context.get());
  if (failed(lowerControlFlow(*graph)))
    return state.SkipWithError("the input cannot be prepared");
  for ([[maybe_unused]] auto iteration : state)
    if (failed(interpret(*graph)))
      return state.SkipWithError("the run failed");
}
BENCHMARK(measureTrips)
    ->Name("interpret/trips")
    ->RangeMultiplier(10)
    ->Range(1000, 100000)
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);

} // namespace

int main(int argc, char **argv) {
  const std::pair<std::string, std::vector<Conversion>> subjects[] = {
      {"lower", {lowerControlFlow}},
      {"verify", {lowerControlFlow, [](ModuleOp op) { return verify(op); }}},
      {"raise", {lowerControlFlow, raiseControlFlow}},
      {"interpret", {lowerControlFlow, interpret}},
      {"interpret-islands",
       {lowerControlFlow, convertControlToExecutor, interpret}},
      {"to-executor", {lowerControlFlow, convertControlToExecutor}},
      {"to-control",
       {lowerControlFlow, convertControlToExecutor, convertExecutorToControl}}};
  const std::pair<std::string, Program> programs[] = {{"chain", chain},
                                                      {"branches", branches},
                                                      {"loops", loops},
                                                      {"nest", nest},
                                                      {"wide", wide}};
  for (const auto &[subject, conversions] : subjects)
    for (const auto &[shape, program] : programs)
      benchmark::RegisterBenchmark(
          formatv("{0}/{1}", subject, shape).str().c_str(), measure, program,
          conversions)
          ->RangeMultiplier(10)
          ->Range(1000, 100000)
          ->Iterations(3)
          ->Unit(benchmark::kMillisecond);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
