#include "oracles/interpreter/Machine.h"

#include "lib/dialect/TFTypes.h"
#include "lib/dialect/control/ControlOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Support/DebugStringHelper.h"
#include "oracles/interpreter/StepLimit.h"
#include "oracles/interpreter/dataflow/Executor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace mlir;

static const MachineOps &machineOps() {
  static const MachineOps ops = [] {
    MachineOps all;
    addControlOps(all);
    addVariableOps(all);
    addListOps(all);
    return all;
  }();
  return ops;
}

void Machine::admit(Value value, Tensor &tensor) {
  if (observe && isPlain(tensor.dtype()))
    observe(value, tensor);
  holdToType(value.getType(), tensor);
  if (!isPlain(tensor.dtype()))
    tensor = promise(value.getType(), tensor);
}

Tensor &Machine::store(Value value, const Tensor &tensor) {
  auto [slot, isNew] = frame->slots.try_emplace(value, frame->tensors.size());
  return isNew ? frame->tensors.emplace_back(tensor)
               : frame->tensors[slot->second] = tensor;
}

void Machine::bind(ValueRange values, ArrayRef<Tensor> tensors) {
  require(values.size() == tensors.size(), "expected " + Twine(values.size()) +
                                               " values but got " +
                                               Twine(tensors.size()));
  for (auto [value, tensor] : llvm::zip_equal(values, tensors))
    bind(value, tensor);
}

const Tensor &Machine::lookup(Value value) const {
  auto found = frame->slots.find(value);
  if (found == frame->slots.end())
    stop(Stop::Unsupported, "it uses a value before that is computed");
  return frame->tensors[found->second];
}

Tensors Machine::lookup(ValueRange values) const {
  return llvm::map_to_vector<2>(values,
                                [&](Value value) { return lookup(value); });
}

Tensor Machine::compute(StringRef name, ArrayRef<Tensor> operands,
                        DType resultType) {
  return engine.run({name, operands, resultType}).front();
}

bool Machine::isTrue(const Tensor &predicate) {
  if (predicate.rank() != 0)
    return predicate.size() != 0;
  return engine.decide(predicate.dtype() == DType::Bool
                           ? predicate
                           : compute("ToBool", predicate, DType::Bool));
}

bool Machine::equals(const Tensor &index, int64_t number) {
  require(index.rank() == 0, "the index is not a scalar");
  Tensor other = Tensor::scalar(index.dtype(), number);
  return index.isConcrete()
             ? index.bytes() == other.bytes()
             : isTrue(compute("Equal", {index, other}, DType::Bool));
}

size_t Machine::chooseCase(const Tensor &index, size_t count) {
  require(count != 0 && index.rank() == 0, "the index picks no branch");
  size_t taken = 0;
  while (taken + 1 < count && !equals(index, taken))
    ++taken;
  return taken;
}

void Machine::checkFuel() {
  // Few runs get this far, so only they pay for measuring the module.
  if (steps > fuel && fuel == kBaseFuel) {
    Operation *scope = entry->getParentOp() ? entry->getParentOp() : entry;
    scope->walk([&](Operation *) { fuel += kFuelPerOp; });
  }
  if (int64_t limit = std::min(fuel, stepLimit); steps > limit)
    stop(Stop::Limit,
         "the run is over the limit of " + Twine(limit) + " steps");
}

static DType elementTypeOf(Type type) {
  std::optional<DType> dtype = dtypeOf(type);
  if (!dtype)
    dtype = dtypeOf(tf_type::dropRef(type));
  if (!dtype)
    stop(Stop::Unsupported,
         "values of " + debugString(type) + " are not modelled");
  return *dtype;
}

/// Whether no engine knows what the tensor holds.
static bool isMachineValue(const Tensor &tensor) {
  Storage::Kind kind = tensor.storage()->kind;
  return kind == Storage::Kind::Resource || kind == Storage::Kind::List ||
         kind == Storage::Kind::Opaque;
}

static Tensors runLeaf(Engine &engine, const OpCall &call) {
  if (llvm::none_of(call.operands, isMachineValue))
    return engine.run(call);
  if (!llvm::is_contained<StringRef>(
          {"Identity", "IdentityN", "StopGradient", "Cast"}, call.name))
    stop(Stop::Unsupported, "it is not modelled on handles or strings");
  return Tensors(call.operands);
}

Tensors Machine::runOp(Operation &op, StringRef name, ArrayRef<Tensor> operands,
                       TypeRange resultTypes) {
  current = &op;
  auto types = llvm::map_to_vector<4>(resultTypes, elementTypeOf);
  OpCall call{name.split('.').second, operands, types, &op};
  auto meaning = machineOps().lookup(name);
  if (!meaning && (!name.starts_with("tf.") || op.getNumRegions() != 0))
    stop(Stop::Unsupported, "it has no reference semantics");
  Tensors results = meaning ? meaning(*this, call) : runLeaf(engine, call);
  current = &op;
  steps += 1 + (results.empty() ? 0 : results.front().size() / 1024);
  return results;
}

unsigned Machine::chooseSuccessor(Operation &jump) {
  if (isa<cf::BranchOp>(jump))
    return 0;
  if (auto branch = dyn_cast<cf::CondBranchOp>(jump))
    return isTrue(lookup(branch.getCondition())) ? 0 : 1;
  auto table = dyn_cast<cf::SwitchOp>(jump);
  if (!table)
    stop(Stop::Unsupported, "it has no reference semantics");
  // The default is the first successor.
  if (auto cases = table.getCaseValuesAttr())
    for (auto [index, number] : llvm::enumerate(cases.getValues<APInt>()))
      if (equals(lookup(table.getFlag()), number.getSExtValue()))
        return index + 1;
  return 0;
}

Tensors Machine::runRegion(Region &region, ArrayRef<Tensor> arguments) {
  if (region.empty() || region.front().empty())
    stop(Stop::Unsupported, "it has no body");
  llvm::SaveAndRestore nesting(depth, depth + 1);
  if (depth > kMaxDepth)
    stop(Stop::Limit,
         "calls and regions nest deeper than the limit of " + Twine(kMaxDepth));
  Operation *owner = current;
  Block *block = &region.front();
  bind(block->getArguments(), arguments);
  if (region.hasOneBlock() &&
      llvm::any_of(llvm::make_pointer_range(*block), tf_control::isNode))
    return runGraph(*this, *block);
  SmallVector<Tensor, 4> operands;
  while (true) {
    Operation &last = block->back();
    for (Operation &op : llvm::drop_end(*block)) {
      current = &op;
      operands.clear();
      for (OpOperand &operand : op.getOpOperands())
        operands.push_back(lookup(operand.get()));
      Tensors results =
          runOp(op, op.getName().getStringRef(), operands, op.getResultTypes());
      if (op.getNumResults() == 1 && results.size() == 1)
        bind(op.getResult(0), results.front());
      else
        bind(op.getResults(), results);
    }
    current = &last;
    ++steps;
    if (last.getNumSuccessors() == 0) {
      Tensors results = lookup(last.getOperands());
      current = owner;
      return results;
    }
    checkFuel();
    unsigned taken = chooseSuccessor(last);
    block = last.getSuccessor(taken);
    bind(block->getArguments(), lookup(cast<BranchOpInterface>(last)
                                           .getSuccessorOperands(taken)
                                           .getForwardedOperands()));
  }
}

Tensors Machine::call(func::FuncOp function, ArrayRef<Tensor> arguments) {
  checkFuel();
  Frame locals;
  llvm::SaveAndRestore scope(frame, &locals);
  return runRegion(function.getBody(), arguments);
}

Tensors Machine::call(Operation *caller, Attribute callee,
                      ArrayRef<Tensor> arguments) {
  auto name = dyn_cast_if_present<SymbolRefAttr>(callee);
  func::FuncOp function =
      name ? symbols.lookupNearestSymbolFrom<func::FuncOp>(caller, name)
           : nullptr;
  if (!function || function.isExternal())
    stop(Stop::Unsupported, "its callee has no body in this module");
  return call(function, arguments);
}
