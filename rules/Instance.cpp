#include "rules/Instance.h"

#include "mlir/IR/Verifier.h"
#include "oracles/tensor/TensorIR.h"
#include "rules/Rewrite.h"

using namespace assay;
using namespace assay::rules;
using namespace mlir;

SmallVector<Value> Bindings::valuesOf(StringRef symbol) const {
  if (values.contains(symbol))
    return values.at(symbol);
  auto [name, suffix] = symbol.rsplit("__");
  SmallVector<Value> all = values.lookup(name);
  size_t index = 0;
  if (suffix.getAsInteger(10, index) || index >= all.size())
    return {};
  return {all[index]};
}

Datum Bindings::datumOf(StringRef symbol) const {
  if (Attribute attr = attrs.lookup(symbol))
    return attr;
  SmallVector<Value> named = valuesOf(symbol);
  return named.size() == 1 ? named[0] : Datum();
}

std::string rules::verifierMessage(ModuleOp module) {
  std::string message;
  ScopedDiagnosticHandler handler(
      module.getContext(),
      [&](Diagnostic &diagnostic) { message = diagnostic.str(); });
  return failed(verify(module)) ? message : "";
}

static Truth holds(const Guard &guard, const Bindings &bindings,
                   MLIRContext *context) {
  if (SmallVector<Value> values = bindings.valuesOf(guard.self);
      guard.isOnType && !values.empty()) {
    Truth all = true;
    for (Value value : values)
      all = both(all, guard.test.holdsFor(value.getType()));
    return all;
  }
  Scope scope{context, {{"$_self", bindings.datumOf(guard.self)}}};
  for (auto [index, symbol] : llvm::enumerate(guard.arguments))
    scope.names["$" + std::to_string(index)] = bindings.datumOf(symbol);
  return guard.test.holds(scope);
}

/// Fills in `program`, and gives the value of each item.
static SmallVector<Value> buildFunction(Program &program, const Sample &sample,
                                        ArrayRef<Type> types) {
  OpBuilder ir(types[0].getContext());
  Location nowhere = ir.getUnknownLoc();
  program.module = ModuleOp::create(nowhere);
  ir.setInsertionPointToEnd(program.module->getBody());
  program.entry =
      func::FuncOp::create(ir, nowhere, "main", ir.getFunctionType({}, {}));
  Block *body = program.entry.addEntryBlock();
  ir.setInsertionPointToEnd(body);

  Input &input = program.trials.emplace_back().input;
  SmallVector<Value> values(sample.items.size());
  for (auto [item, type, value] :
       llvm::zip_equal(sample.items, types, values)) {
    if (item.role == Sample::Role::Argument) {
      value = body->addArgument(type, nowhere);
      input.push_back(item.tensor);
    } else if (item.role != Sample::Role::Result) {
      value = createConstant(ir, toAttr(item.tensor, ir.getContext()), type);
    }
  }
  Operation *op = nullptr;
  for (const Sample::Step &step : sample.steps) {
    OperationState state(nowhere, step.op->name);
    state.addAttributes(step.attrs);
    for (unsigned id : step.operands)
      state.operands.push_back(values[id]);
    for (unsigned id : step.results)
      state.types.push_back(types[id]);
    op = ir.create(state);
    for (auto [id, result] : llvm::zip_equal(step.results, op->getResults()))
      values[id] = result;
    if (!step.op->findBreach(op).empty())
      throw Miss{Miss::NotAdmitted};
  }
  func::ReturnOp::create(ir, nowhere, op->getResults());
  program.entry.setType(
      ir.getFunctionType(body->getArgumentTypes(), op->getResultTypes()));
  return values;
}

Instance rules::makeInstance(const Rule &rule, const Sample &sample,
                             ArrayRef<Type> types) {
  Instance instance;
  SmallVector<Value> values = buildFunction(instance.program, sample, types);
  instance.bindings.attrs = sample.attrs;
  for (const auto &[symbol, ids] : sample.values)
    for (unsigned id : ids)
      instance.bindings.values[symbol].push_back(values[id]);

  instance.unknownCode = rule.opaqueCode;
  for (const Guard &guard : rule.guards) {
    Truth truth = holds(guard, instance.bindings, types[0].getContext());
    if (truth == false)
      throw Miss{Miss::Guard, "its constraints held on no instance"};
    if (!truth)
      instance.unknownCode = guard.test.text();
  }
  if (std::string message = verifierMessage(*instance.program.module);
      !message.empty())
    throw Miss{Miss::DoesNotRun, "the source pattern is invalid: " + message};
  try {
    instance.rewritten = rewrite(rule, instance);
  } catch (UnknownCode &unknown) {
    instance.unknownCode = std::move(unknown.text);
  }
  if (!rule.opaqueCode.empty())
    instance.rewritten.reset();
  return instance;
}
