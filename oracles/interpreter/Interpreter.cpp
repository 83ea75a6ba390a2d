#include "oracles/interpreter/Interpreter.h"

#include "mlir/Support/DebugStringHelper.h"
#include "oracles/tensor/TensorIR.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

namespace {

class Interpreter {
public:
  Interpreter(Engine &engine, ValueObserver observe)
      : engine(engine), observe(observe) {}

  Tensors runBlock(Block &block, ArrayRef<Tensor> arguments);

  Operation *current = nullptr;

private:
  void bind(ValueRange values, ArrayRef<Tensor> tensors);
  Tensors runLeaf(Operation &op, ArrayRef<Tensor> operands);

  Engine &engine;
  ValueObserver observe;
  llvm::SmallDenseMap<Value, Tensor, 64> environment;
};

} // namespace

void Interpreter::bind(ValueRange values, ArrayRef<Tensor> tensors) {
  require(values.size() == tensors.size(), "expected " + Twine(values.size()) +
                                               " values but got " +
                                               Twine(tensors.size()));
  for (auto [value, tensor] : llvm::zip_equal(values, tensors)) {
    if (!admits(value.getType(), tensor))
      stop(Stop::TypeContradiction, "declared " + debugString(value.getType()) +
                                        " but is " + nameOf(tensor.dtype()) +
                                        toString(tensor.shape()) +
                                        " at run time");
    environment[value] = tensor;
    if (observe)
      observe(value, tensor);
  }
}

Tensors Interpreter::runLeaf(Operation &op, ArrayRef<Tensor> operands) {
  StringRef name = op.getName().getStringRef();
  if (name == "arith.constant")
    name = "Const";
  else if (!name.consume_front("tf.") || op.getNumRegions() != 0)
    stop(Stop::Unsupported, "it has no reference semantics");
  SmallVector<DType, 4> resultTypes;
  for (Type type : op.getResultTypes()) {
    std::optional<DType> dtype = dtypeOf(type);
    if (!dtype)
      stop(Stop::Unsupported,
           "values of " + debugString(type) + " are not modelled");
    resultTypes.push_back(*dtype);
  }
  return engine.run({name, operands, resultTypes, &op});
}

Tensors Interpreter::runBlock(Block &block, ArrayRef<Tensor> arguments) {
  bind(block.getArguments(), arguments);
  SmallVector<Tensor, 4> operands;
  for (Operation &op : block) {
    current = &op;
    operands.clear();
    for (Value operand : op.getOperands())
      operands.push_back(environment.at(operand));
    if (isa<func::ReturnOp>(op))
      break;
    bind(op.getResults(), runLeaf(op, operands));
  }
  return Tensors(operands.begin(), operands.end());
}

Outcome assay::evaluate(func::FuncOp function, ArrayRef<Tensor> input,
                        Engine &engine, ValueObserver observe) {
  Interpreter interpreter(engine, observe);
  interpreter.current = function;
  try {
    if (function.isExternal())
      stop(Stop::Unsupported, "it has no body");
    return {interpreter.runBlock(function.front(), input)};
  } catch (EvalError &error) {
    error.message =
        (interpreter.current->getName().getStringRef() + ": " + error.message)
            .str();
    return {{}, std::move(error), interpreter.current};
  }
}

std::string assay::toString(const Outcome &outcome) {
  if (outcome.error)
    return outcome.error->message;
  return llvm::join(
      llvm::map_range(outcome.results,
                      [](const Tensor &result) { return toString(result); }),
      "; ");
}
