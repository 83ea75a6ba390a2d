// Calls, recursion, shared callees and the functional forms of control flow.

#include "generators/control/Edits.h"
#include "lib/dialect/TFTypes.h"

using namespace assay;
using namespace mlir;

/// It has no body yet, and `settle` gives it its signature.
static func::FuncOp newFunction(Editor &e, StringRef role) {
  ModuleOp module = *e.program.module;
  std::string name;
  for (size_t suffix = module.getBody()->getOperations().size();
       name.empty() || module.lookupSymbol(name); ++suffix)
    name = (role + Twine(suffix)).str();
  auto function = func::FuncOp::create(e.ir.getUnknownLoc(), name,
                                       e.ir.getFunctionType({}, {}));
  function.setPrivate();
  module.push_back(function);
  return function;
}

/// The values that become arguments. Most constants are copied instead.
static Values drawPassed(Editor &e, ArrayRef<Value> captured) {
  Values passed;
  for (Value value : captured)
    if (!isConstant(value) || e.choices.percent(30))
      passed.push_back(value);
  return passed;
}

/// Cuts the body of `function` loose from the values that it captured. Those
/// that are `passed` become its last arguments.
static void isolate(Editor &e, func::FuncOp function, ArrayRef<Value> captured,
                    ArrayRef<Value> passed) {
  auto isInside = [&](OpOperand &use) {
    return function->isAncestor(use.getOwner());
  };
  for (Value value : passed)
    value.replaceUsesWithIf(function.front().addArgument(
                                e.loosen(value.getType()), function.getLoc()),
                            isInside);
  OpBuilder start = OpBuilder::atBlockBegin(&function.front());
  for (Value value : captured)
    if (llvm::any_of(value.getUses(), isInside))
      value.replaceUsesWithIf(start.clone(*value.getDefiningOp())->getResult(0),
                              isInside);
}

static void eraseUnusedConstants(ArrayRef<Value> values) {
  for (Value value : values)
    if (isConstant(value) && value.use_empty())
      value.getDefiningOp()->erase();
}

static void addReturn(Editor &e, func::FuncOp function, ValueRange results) {
  e.ir.setInsertionPointToEnd(&function.front());
  func::ReturnOp::create(e.ir, function.getLoc(), results);
}

void assay::makeFunctional(Editor &e, Operation *op) {
  StringRef name = op->getName().stripDialect().drop_back(strlen("Region"));
  bool isLoop = name == "While";
  Values captured =
      llvm::filter_to_vector<6>(Span(op, op).inputs, [&](Value v) {
        return llvm::any_of(v.getUsers(), [&](Operation *user) {
          return op->isProperAncestor(user);
        });
      });
  Values passed = drawPassed(e, captured);
  SmallVector<Attribute> callees;
  for (Region &region : op->getRegions()) {
    bool isTest = isLoop && callees.empty();
    func::FuncOp function =
        newFunction(e, isTest ? "cond" : (isLoop ? "body" : "branch"));
    function.getBody().takeBody(region);
    isolate(e, function, captured, passed);
    Operation *yield = &function.front().back();
    Values results = yield->getOperands();
    yield->erase();
    if (isTest)
      results.truncate(1);
    else if (isLoop)
      llvm::append_range(results,
                         function.getArguments().take_back(passed.size()));
    addReturn(e, function, results);
    callees.push_back(SymbolRefAttr::get(function));
  }

  NamedAttrList attrs(op->getAttrDictionary());
  Values operands = op->getOperands();
  operands.append(passed);
  SmallVector<Type> types(op->getResultTypes());
  if (isLoop)
    llvm::append_range(types, ValueRange(passed).getTypes());
  if (name == "Case") {
    attrs.set("branches", e.ir.getArrayAttr(callees));
  } else {
    attrs.set(isLoop ? "cond" : "then_branch", callees[0]);
    attrs.set(isLoop ? "body" : "else_branch", callees[1]);
  }
  // The functional If tests any tensor by itself.
  Operation *test = name == "If" ? operands[0].getDefiningOp() : nullptr;
  if (test && test->getName().getStringRef() == "tf.ToBool")
    operands[0] = test->getOperand(0);
  e.ir.setInsertionPoint(op);
  op->replaceAllUsesWith(e.create(name, operands, types, attrs)
                             ->getResults()
                             .take_front(op->getNumResults()));
  op->erase();
  eraseUnusedConstants(captured);
}

static Operation *createCall(Editor &e, func::FuncOp callee,
                             ValueRange operands, ValueRange like) {
  auto types = llvm::map_to_vector(
      like, [&](Value value) -> Type { return e.loosen(value.getType()); });
  FlatSymbolRefAttr name = SymbolRefAttr::get(callee);
  if (e.choices.percent(30))
    return func::CallOp::create(e.ir, callee.getLoc(), name, types, operands);
  StringRef kind = e.choices.oneOf({"PartitionedCall", "PartitionedCall",
                                    "StatefulPartitionedCall", "LegacyCall"});
  SmallVector<NamedAttribute> attrs = {{"f", name}};
  if (kind != "LegacyCall")
    for (StringRef option : {"config", "config_proto", "executor_type"})
      attrs.emplace_back(option, e.ir.getStringAttr(""));
  return e.create(kind, operands, types, attrs);
}

/// Has a function call itself, on its own results where they fit, while a new
/// last argument counts down.
static void addRecursion(Editor &e, func::FuncOp function) {
  Operation *exit = &function.front().back();
  Values operands(function.getArguments()), results = exit->getOperands();
  for (Value result : results)
    if (auto *slot = llvm::find_if(
            operands, [&](Value value) { return areAlike(value, result); });
        slot != operands.end() && e.choices.percent(60))
      *slot = result;
  Type integer = e.scalarType(DType::I32);
  Value depth = function.front().addArgument(integer, function.getLoc());
  e.ir.setInsertionPoint(exit);
  Value deeper =
      e.compute("Greater", {depth, e.number(0)}, e.scalarType(DType::Bool));
  Operation *branch =
      e.create("IfRegion", deeper, ValueRange(results), e.statelessAttr(), 2);
  exit->setOperands(branch->getResults());
  e.ir.setInsertionPointToEnd(&branch->getRegion(0).front());
  operands.push_back(e.compute("Sub", {depth, e.number(1)}, integer));
  e.create("Yield", createCall(e, function, operands, results)->getResults());
  e.ir.setInsertionPointToEnd(&branch->getRegion(1).front());
  e.create("Yield", results);
  if (e.choices.percent(50))
    makeFunctional(e, branch);
}

/// Runs `op` again with one operand changed, which its callees must admit.
static void repeatOnOtherShapes(Editor &e, Operation *op) {
  StringRef name = op->getName().stripDialect();
  size_t skipped = name == "If" || name == "Case";
  e.ir.setInsertionPointAfter(op);
  Values operands = op->getOperands();
  if (operands.size() > skipped) {
    size_t index = e.choices.below(operands.size() - skipped);
    Value &operand = operands[skipped + index];
    if (isPlainTensor(operand))
      operand = e.choices.percent(60) && name != "While" ? e.enlarge(operand)
                                                         : e.standIn(operand);
    op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
      auto callee = e.program.module->lookupSymbol<func::FuncOp>(symbol);
      if (!callee || callee.isExternal() ||
          index >= callee.front().getNumArguments())
        return;
      Value argument = callee.front().getArgument(index);
      if (Type both =
              tf_type::leastRefined(argument.getType(), operand.getType()))
        argument.setType(both);
    });
  }
  Operation *again = e.ir.clone(*op);
  again->setOperands(operands);
  for (Value result : again->getResults())
    e.expose(result);
}

void assay::wrapInCall(Editor &e) {
  std::optional<Span> span = e.drawSpan();
  if (!span)
    return;
  Values results = span->outputs;
  llvm::SmallSetVector<Value, 8> captured = span->inputs;
  // An operand that is not used, or is only passed back.
  if (Value extra =
          e.choices.percent(30) ? e.visible(isPlainTensor) : Value()) {
    captured.insert(extra);
    if (e.choices.percent(60))
      results.push_back(extra);
  }
  Values passed = drawPassed(e, captured.getArrayRef()), operands = passed;
  bool recurses = e.choices.percent(4);
  if (recurses)
    operands.push_back(e.scalar(DType::I32, {1, 2, 0}));
  func::FuncOp function = newFunction(e, "callee");
  Operation *call = createCall(e, function, operands, results);
  for (auto [output, result] : llvm::zip(span->outputs, call->getResults()))
    span->replaceOutput(output, result);
  if (results.size() > span->outputs.size() && e.choices.percent(60))
    e.expose(call->getResults().back());
  span->moveToEnd(&function.getBody().emplaceBlock());
  addReturn(e, function, results);
  isolate(e, function, captured.getArrayRef(), passed);
  eraseUnusedConstants(captured.getArrayRef());
  if (recurses)
    addRecursion(e, function);
  if (e.choices.percent(30))
    repeatOnOtherShapes(e, call);
}

void assay::shareCallee(Editor &e) {
  if (Operation *caller = e.drawOp([](Operation *op) {
        return isa<SymbolUserOpInterface>(op) ||
               op->getName().getStringRef() == "tf.LegacyCall";
      }))
    repeatOnOtherShapes(e, caller);
}
