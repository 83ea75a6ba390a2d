// The ops on resource variables.

#include "lib/dialect/TFTypes.h"
#include "oracles/interpreter/Machine.h"

using namespace assay;
using namespace mlir;

namespace {

Variable &variableOf(const OpCall &call) {
  return *handleIn<VariableHandle>(call.operands[0]).variable;
}

/// A subtype speaks of what is read and written through its handle.
void holdToSubtypes(Machine &machine, const OpCall &call, const Tensor &value) {
  ArrayRef<TensorType> declared =
      tf_type::getSubtypes(call.op->getOperand(0).getType());
  if (declared.size() == 1)
    holdToType(declared[0], value, "the variable holds");
  Promises promises = handleIn<VariableHandle>(call.operands[0]).promises;
  machine.state.keep(promises, value);
}

Tensor load(Machine &machine, const OpCall &call) {
  const Variable &variable = variableOf(call);
  machine.state.noteAccess(variable, /*writes=*/false);
  if (!variable.value)
    stop(variable.named ? Stop::RuntimeError : Stop::Undefined,
         "the variable has no value");
  holdToSubtypes(machine, call, variable.value);
  return variable.value;
}

Tensors store(Machine &machine, const OpCall &call, const Tensor &value) {
  if (value.dtype() == DType::Resource)
    stop(Stop::Unsupported, "variables of handles are not modelled");
  holdToSubtypes(machine, call, value);
  variableOf(call).value = value;
  machine.state.noteAccess(variableOf(call), /*writes=*/true);
  ++machine.state.effects;
  return {};
}

Tensors varHandle(Machine &machine, const OpCall &call) {
  StringRef name = call.stringAttr("shared_name");
  return {toTensor(VariableHandle{
      name == kAnonymousName
          ? machine.state.newVariable()
          : machine.state.namedVariable(call.stringAttr("container"), name)})};
}

Tensors assign(Machine &machine, const OpCall &call) {
  const Tensor &old = variableOf(call).value, &value = call.operands[1];
  require(!old || old.dtype() == value.dtype(),
          "the variable has another element type");
  require(!old || !call.boolAttr("validate_shape") ||
              old.shape() == value.shape(),
          "the variable has another shape");
  return store(machine, call, value);
}

Tensors update(Machine &machine, const OpCall &call) {
  require(call.operands.size() == 2, "it needs a handle and a value");
  Tensor old = load(machine, call);
  const Tensor &value = call.operands[1];
  require(old.dtype() == value.dtype() && old.shape() == value.shape(),
          "the variable has another element type or shape");
  if (!kNumbers.contains(value.dtype()))
    stop(Stop::NoKernel, "no kernel for " + nameOf(value.dtype()));
  StringRef combine = call.name == "AssignAddVariableOp" ? "AddV2" : "Sub";
  return store(machine, call,
               machine.compute(combine, {old, value}, value.dtype()));
}

Tensors readVariable(Machine &machine, const OpCall &call) {
  Tensor value = load(machine, call);
  require(value.dtype() == call.resultTypes[0],
          "the variable has another element type");
  return {value};
}

Tensors variableShape(Machine &machine, const OpCall &call) {
  return {Tensor::vector(call.resultTypes[0], load(machine, call).shape())};
}

Tensors isInitialized(Machine &machine, const OpCall &call) {
  machine.state.noteAccess(variableOf(call), /*writes=*/false);
  return {Tensor::scalar(DType::Bool, bool(variableOf(call).value))};
}

} // namespace

void assay::addVariableOps(MachineOps &ops) {
  ops["tf.VarHandleOp"] = varHandle;
  ops["tf.AssignVariableOp"] = assign;
  ops["tf.AssignAddVariableOp"] = ops["tf.AssignSubVariableOp"] = update;
  ops["tf.ReadVariableOp"] = readVariable;
  ops["tf.VariableShape"] = variableShape;
  ops["tf.VarIsInitializedOp"] = isInitialized;
}
