// assay run: evaluates a program.

#include "lib/dialect/Dialects.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/TensorIR.h"
#include "targets/LazyKernels.h"
#include "tools/assay/ProgramFlags.h"
#include "tools/assay/VerdictOutput.h"
#include "triage/ProgramFile.h"

using namespace assay;

namespace {
enum class EngineName { Reference, Kernels };
} // namespace

static Exit run();
static Command command("run", "Evaluate a program", run);
static cl::opt<std::string> file(cl::Positional, cl::desc("FILE"), cl::Required,
                                 cl::sub(command), cl::cat(flagCategory()));
static Flag<EngineName>
    engineName(command, "engine", "What runs the ops",
               cl::init(EngineName::Reference),
               cl::values(clEnumValN(EngineName::Reference, "reference",
                                     "The reference evaluator"),
                          clEnumValN(EngineName::Kernels, "kernels",
                                     "TensorFlow's CPU kernels")));
static ProgramFlags programFlags(command);
static TargetFlags targetFlags(command);
static JsonFlag json(command);

/// In full, with NaN, infinities and complex numbers as strings.
static llvm::json::Value describe(const Tensor &tensor) {
  llvm::json::Array values;
  for (int64_t i = 0; i < tensor.size(); ++i) {
    std::string text = elementToString(tensor, i);
    values.push_back(
        llvm::expectedToOptional(llvm::json::parse(text)).value_or(text));
  }
  return llvm::json::Object{{"dtype", nameOf(tensor.dtype())},
                            {"shape", llvm::json::Array(tensor.shape())},
                            {"values", std::move(values)}};
}

static void print(llvm::StringRef function, const Input &input,
                  const Outcome &outcome) {
  if (json) {
    llvm::json::Object line{
        {"file", file.getValue()},
        {"function", function},
        {"inputs", llvm::json::Array(llvm::map_range(input, describe))}};
    if (outcome.error || outcome.assertFailed)
      line["error"] = toString(outcome);
    else
      line["results"] =
          llvm::json::Array(llvm::map_range(outcome.results, describe));
    return printJsonLine(std::move(line));
  }
  llvm::outs() << '@' << function << '\n';
  for (const Tensor &value : input)
    llvm::outs() << "  input:  " << toString(value) << '\n';
  if (outcome.error || outcome.assertFailed)
    llvm::outs() << "  error:  " << toString(outcome) << '\n';
  else
    for (const Tensor &value : outcome.results)
      llvm::outs() << "  result: " << toString(value) << '\n';
}

static Exit exitFor(const Outcome &outcome) {
  if (outcome.stoppedBy(Stop::Unsupported) || outcome.stoppedBy(Stop::Limit) ||
      outcome.stoppedBy(Stop::Undefined))
    return Exit::Inconclusive;
  return outcome.error || outcome.assertFailed ? Exit::Finding : Exit::Clean;
}

static Exit run() {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  LazyKernels lazyKernels(targetFlags.options());
  std::unique_ptr<Target> target =
      engineName == EngineName::Kernels || targetFlags.isGiven()
          ? targetFlags.open()
          : nullptr;
  Engine *kernels = target ? target->kernels() : &lazyKernels;
  if (engineName == EngineName::Kernels && !kernels)
    failUsage("this target has no kernels; use --target tensorflow");
  ConcreteDomain numbers;
  ReferenceEngine reference(numbers, kernels);

  std::optional<Exit> exit;
  for (const SourceModule &source : orFail(readProgramFile(file, *context))) {
    if (!source.module)
      failUsage(source.error);
    for (mlir::func::FuncOp entry : programFlags.chosenIn(source)) {
      Program program =
          programFlags.prepare(entry, source, kernels, /*firstTrialOnly=*/true);
      Trial &trial = program.trials.front();
      Outcome outcome =
          trial.expected &&
                  (trial.expected->error || engineName == EngineName::Reference)
              ? *trial.expected
              : evaluate(program.entry, trial.input,
                         engineName == EngineName::Kernels ? *kernels
                                                           : reference);
      print(entry.getSymName(), trial.input, outcome);
      exit = worseOf(exit.value_or(Exit::Clean), exitFor(outcome));
    }
  }
  if (!exit)
    failUsage(programFlags.nothingChosenIn(file));
  return *exit;
}
