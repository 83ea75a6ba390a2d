// Branches, loops, calls and Asserts, and the ops that only pass a value on.

#include "oracles/interpreter/Machine.h"
#include "oracles/interpreter/OtherPaths.h"
#include "oracles/interpreter/dataflow/Executor.h"
#include "oracles/tensor/TensorIR.h"

using namespace assay;
using namespace mlir;

namespace {

using Meaning = Tensors (*)(Machine &, const OpCall &);

/// A compiler may erase, merge or move an op that says it has no effects.
template <Meaning Run>
Tensors mayBeStateless(Machine &machine, const OpCall &call) {
  size_t before = machine.state.effects;
  Tensors results = Run(machine, call);
  bool isPureCall = call.name == "PartitionedCall" || call.name == "LegacyCall";
  if (machine.state.effects != before &&
      call.boolAttr("is_stateless", isPureCall))
    machine.state.doubt("tf." + call.name +
                        " is stateless by declaration, but has side effects");
  return results;
}

/// Runs the branch that is `taken`, of `count`.
Tensors branch(Machine &machine, size_t taken, size_t count,
               function_ref<Tensors(size_t)> run) {
  for (size_t other = 0; other < count; ++other)
    if (other != taken)
      tryOtherPath(machine, [&] { run(other); });
  return run(taken);
}

Tensors callBranch(Machine &machine, const OpCall &call, size_t taken,
                   ArrayRef<Attribute> callees) {
  return branch(machine, taken, callees.size(), [&](size_t index) {
    return machine.call(call.op, callees[index], call.operands.drop_front());
  });
}

Tensors runBranch(Machine &machine, const OpCall &call, size_t taken) {
  return branch(machine, taken, call.op->getNumRegions(), [&](size_t index) {
    return machine.runRegion(call.op->getRegion(index));
  });
}

Tensors functionalIf(Machine &machine, const OpCall &call) {
  return callBranch(machine, call, !machine.isTrue(call.operands[0]),
                    {call.attr("then_branch"), call.attr("else_branch")});
}

Tensors regionIf(Machine &machine, const OpCall &call) {
  return runBranch(machine, call, !machine.isTrue(call.operands[0]));
}

Tensors functionalCase(Machine &machine, const OpCall &call) {
  auto branches = dyn_cast_if_present<ArrayAttr>(call.attr("branches"));
  size_t taken =
      machine.chooseCase(call.operands[0], branches ? branches.size() : 0);
  return callBranch(machine, call, taken, branches.getValue());
}

Tensors regionCase(Machine &machine, const OpCall &call) {
  return runBranch(
      machine, call,
      machine.chooseCase(call.operands[0], call.op->getNumRegions()));
}

/// Without `shape_invariant`, all that is known of an operand's shape is taken
/// to hold on every trip. Only of the entry's arguments is no more known than
/// their types say.
void doubtChangedShapes(Machine &machine, const OpCall &call,
                        ArrayRef<Tensor> values) {
  for (auto [operand, first, now] :
       llvm::zip(call.op->getOperands(), call.operands, values)) {
    bool isInput = isa<BlockArgument>(operand) &&
                   operand.getParentBlock() == &machine.entry.front();
    if (first.shape() != now.shape() &&
        !(isInput && admits(operand.getType(), now)))
      machine.state.doubt("a loop without shape_invariant changes a shape");
  }
}

/// Without `shape_invariant`, the result types hold after every trip.
void holdToResultTypes(const OpCall &call, ArrayRef<Tensor> values) {
  for (auto [type, value] : llvm::zip(call.op->getResultTypes(), values))
    if (isPlain(value.dtype()) && !admits(type, value))
      stop(Stop::TypeContradiction,
           "a loop's body contradicts its result type");
}

Tensors loop(Machine &machine, const OpCall &call) {
  auto run = [&](unsigned region, StringRef callee, ArrayRef<Tensor> values) {
    return call.op->getNumRegions() == 0
               ? machine.call(call.op, call.attr(callee), values)
               : machine.runRegion(call.op->getRegion(region), values);
  };
  bool mayChangeShapes = bool(call.attr("shape_invariant"));
  Tensors values(call.operands);
  for (bool isFirst = true;; isFirst = false) {
    Tensors test = run(0, "cond", values);
    require(!test.empty(), "the condition gives no value");
    if (!machine.isTrue(test.front())) {
      if (isFirst)
        tryOtherPath(machine, [&] {
          Tensors next = run(1, "body", values);
          if (!mayChangeShapes)
            holdToResultTypes(call, next);
        });
      return values;
    }
    machine.checkFuel();
    values = run(1, "body", values);
    if (!mayChangeShapes)
      doubtChangedShapes(machine, call, values);
  }
}

Tensors callFunction(Machine &machine, const OpCall &call) {
  return machine.call(call.op, call.attr(call.name == "call" ? "callee" : "f"),
                      call.operands);
}

/// The run goes on after a failure. A compiler may move a failing pure op to
/// either side of an Assert, and both orders must then end alike.
Tensors assertTrue(Machine &machine, const OpCall &call) {
  require(call.operands[0].rank() == 0, "the condition is not a scalar");
  if (!machine.isTrue(call.operands[0])) {
    machine.state.assertFailed = true;
    ++machine.state.effects;
  }
  return {};
}

Tensors constant(Machine &machine, const OpCall &call) {
  Attribute value = call.attr("value");
  if (isa_and_present<IntegerAttr, FloatAttr>(value))
    return {tensorFromAttr(DenseElementsAttr::get(
        RankedTensorType::get({}, cast<TypedAttr>(value).getType()), value))};
  if (auto text = dyn_cast_if_present<DenseStringElementsAttr>(value))
    return {Tensor(DType::String, text.getType().getShape(),
                   new Storage(Storage::Kind::Opaque))};
  OpCall asConst = call;
  asConst.name = "Const";
  return machine.engine.run(asConst);
}

Tensors placeholder(Machine &machine, const OpCall &call) {
  Tensor fed = machine.placeholders.lookup(call.op);
  if (!fed)
    stop(Stop::Unsupported, "no input feeds it");
  return {fed};
}

Tensors forward(Machine &, const OpCall &call) {
  return Tensors(call.operands);
}

Tensors extractScalar(Machine &, const OpCall &call) {
  if (call.operands.size() != 1)
    stop(Stop::Unsupported, "it is modelled only on scalars");
  return Tensors(call.operands);
}

/// Canonicalization makes this of a conditional jump with one destination.
Tensors chooseOperand(Machine &machine, const OpCall &call) {
  if (isa<ShapedType>(call.op->getOperand(0).getType()))
    stop(Stop::Unsupported, "it is modelled only on a scalar condition");
  return {call.operands[machine.isTrue(call.operands[0]) ? 1 : 2]};
}

Tensors runBody(Machine &machine, const OpCall &call) {
  if (call.op->getNumRegions() != 1)
    stop(Stop::Unsupported, "it has no body");
  return machine.runRegion(call.op->getRegion(0));
}

Tensors graph(Machine &machine, const OpCall &call) {
  return runGraph(machine, call.op->getRegion(0).front());
}

} // namespace

void assay::addControlOps(MachineOps &ops) {
  ops["tf.If"] = mayBeStateless<functionalIf>;
  ops["tf.IfRegion"] = mayBeStateless<regionIf>;
  ops["tf.Case"] = mayBeStateless<functionalCase>;
  ops["tf.CaseRegion"] = mayBeStateless<regionCase>;
  ops["tf.While"] = ops["tf.WhileRegion"] = mayBeStateless<loop>;
  ops["tf.PartitionedCall"] = ops["tf.LegacyCall"] =
      mayBeStateless<callFunction>;
  ops["func.call"] = ops["tf.StatefulPartitionedCall"] = callFunction;
  ops["tf_executor.graph"] = graph;
  ops["tf.Assert"] = assertTrue;
  ops["tf.NoOp"] = [](Machine &, const OpCall &) { return Tensors(); };
  ops["tf.Const"] = ops["arith.constant"] = constant;
  ops["tf.Placeholder"] = placeholder;
  ops["tf.PlaceholderWithDefault"] = ops["tensor.cast"] = forward;
  ops["arith.select"] = chooseOperand;
  ops["tensor.extract"] = extractScalar;
  ops["tf_device.cluster"] = ops["tf_device.launch"] = runBody;
}
