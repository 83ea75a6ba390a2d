#include "oracles/interpreter/Interpreter.h"

#include "oracles/interpreter/Machine.h"
#include "oracles/interpreter/dataflow/Executor.h"
#include "oracles/tensor/TensorIR.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

constexpr StringLiteral kAssertFailed = "an assertion failed";

/// A caller sees nothing of such a run but that it failed.
static Outcome failedAssert() {
  Tensor message = Tensor::allocate(DType::U8, int64_t(kAssertFailed.size()));
  llvm::copy(kAssertFailed, message.data<char>());
  return {.results = {message}, .assertFailed = true, .plainResults = 0};
}

static Outcome run(Machine &machine, ArrayRef<Tensor> input) {
  Tensors arguments = feed(machine, input);
  Tensors returned = machine.call(machine.entry, arguments);
  if (machine.state.assertFailed)
    return failedAssert();
  Outcome outcome;
  for (const Tensor &result : returned) {
    if (outcome.plainResults == outcome.results.size() &&
        isPlain(result.dtype()))
      ++outcome.plainResults;
    flatten(result, outcome.results);
  }
  for (const Tensor &argument : arguments)
    if (argument.dtype() == DType::Resource)
      flatten(argument, outcome.results);
  machine.state.appendNamedValues(outcome.results);
  return outcome;
}

Outcome assay::evaluate(func::FuncOp function, ArrayRef<Tensor> input,
                        Engine &engine, ValueObserver observe) {
  return evaluateInSchedule(0, function, input, engine, observe);
}

Outcome assay::evaluateInSchedule(uint64_t seed, func::FuncOp function,
                                  ArrayRef<Tensor> input, Engine &engine,
                                  ValueObserver observe) {
  Machine machine(function, engine, observe, seed);
  try {
    Outcome outcome = run(machine, input);
    outcome.misdeclared = std::move(machine.state.firstDoubt);
    return outcome;
  } catch (EvalError &error) {
    error.message =
        (machine.current->getName().getStringRef() + ": " + error.message +
         (machine.state.assertFailed ? ", after a failed Assert" : ""))
            .str();
    return {{}, std::move(error), machine.current};
  }
}

std::string assay::toString(const Outcome &outcome) {
  if (outcome.error)
    return outcome.error->message;
  if (outcome.assertFailed)
    return kAssertFailed.str();
  return llvm::join(
      llvm::map_range(outcome.results,
                      [](const Tensor &result) { return toString(result); }),
      "; ");
}
