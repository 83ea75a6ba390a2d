// Calls, recursion, shared callees and the functional forms of control flow.

#include "generators/control/Edits.h"
#include "lib/dialect/TFTypes.h"
#include "oracles/tensor/TensorIR.h"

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

/// The values from outside that the regions of `op` use.
static Values capturedBy(Operation *op) {
  return llvm::filter_to_vector<6>(Span(op, op).inputs, [&](Value value) {
    return llvm::any_of(value.getUsers(), [&](Operation *user) {
      return op->isProperAncestor(user);
    });
  });
}

/// The functional forms test any tensor by themselves.
static Value withoutToBool(Value test) {
  Operation *op = test.getDefiningOp();
  return op && op->getName().getStringRef() == "tf.ToBool" ? op->getOperand(0)
                                                           : test;
}

/// Has each region do nothing but call a function. All calls take their
/// operands in one order, which need not be that of the region's arguments.
static void outlineRegions(Editor &e, Operation *op) {
  Values captured = capturedBy(op), passed = drawPassed(e, captured);
  auto order = llvm::to_vector(llvm::seq(op->getRegion(0).getNumArguments()));
  if (e.choices.percent(50))
    e.choices.shuffle(order);
  for (Region &region : op->getRegions()) {
    func::FuncOp function = newFunction(e, "region");
    Block &block = region.front(), &body = function.getBody().emplaceBlock();
    Operation *yield = &block.back();
    body.getOperations().splice(body.end(), block.getOperations(),
                                block.begin(), yield->getIterator());
    addReturn(e, function, yield->getOperands());
    Values operands;
    for (unsigned index : order)
      operands.push_back(block.getArgument(index));
    operands.append(passed);
    isolate(e, function, captured, operands);
    e.ir.setInsertionPoint(yield);
    yield->setOperands(func::CallOp::create(e.ir, op->getLoc(),
                                            SymbolRefAttr::get(function),
                                            yield->getOperandTypes(), operands)
                           .getResults());
  }
  eraseUnusedConstants(captured);
}

static Operation *makeFunctional(Editor &e, Operation *op) {
  StringRef name = op->getName().stripDialect().drop_back(strlen("Region"));
  bool isLoop = name == "While";
  Values captured = capturedBy(op);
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
      results = {withoutToBool(results.front())};
    else if (isLoop)
      llvm::append_range(results,
                         function.getArguments().take_back(passed.size()));
    addReturn(e, function, results);
    callees.push_back(SymbolRefAttr::get(function));
  }

  if (!isLoop && e.choices.percent(5))
    callees.back() = callees.front();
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
  // Importers write this, and an empty list promises nothing.
  if (e.choices.percent(15))
    attrs.set("output_shapes", e.ir.getArrayAttr({}));
  if (name == "If")
    operands[0] = withoutToBool(operands[0]);
  e.ir.setInsertionPoint(op);
  Operation *functional = e.create(name, operands, types, attrs);
  op->replaceAllUsesWith(
      functional->getResults().take_front(op->getNumResults()));
  op->erase();
  eraseUnusedConstants(captured);
  return functional;
}

void assay::drawForm(Editor &e, Operation *op) {
  inspectLists(e, op);
  if (e.choices.percent(45))
    op = makeFunctional(e, op);
  else if (e.choices.percent(15))
    outlineRegions(e, op);
  maybeBlurOperands(e, op);
}

static SmallVector<NamedAttribute> partitionedCallAttrs(Editor &e,
                                                        func::FuncOp callee) {
  SmallVector<NamedAttribute> attrs = {{"f", SymbolRefAttr::get(callee)}};
  for (StringRef option : {"config", "config_proto", "executor_type"})
    attrs.emplace_back(option, e.ir.getStringAttr(""));
  return attrs;
}

static Operation *createCall(Editor &e, func::FuncOp callee,
                             ValueRange operands, ValueRange like) {
  auto types = llvm::map_to_vector(
      like, [&](Value value) -> Type { return e.loosen(value.getType()); });
  FlatSymbolRefAttr name = SymbolRefAttr::get(callee);
  if (e.choices.percent(30))
    return func::CallOp::create(e.ir, callee.getLoc(), name, types, operands);
  if (e.choices.percent(25))
    return e.create("LegacyCall", operands, types, NamedAttribute("f", name));
  return e.create(e.choices.percent(35) ? "StatefulPartitionedCall"
                                        : "PartitionedCall",
                  operands, types, partitionedCallAttrs(e, callee));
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
  drawForm(e, branch);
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
  maybeBlurOperands(e, call);
  if (e.choices.percent(30))
    repeatOnOtherShapes(e, call);
  if (!recurses && e.choices.percent(6)) {
    e.offered = function.front().back().getPrevNode();
    splitIntoBlocks(e);
  }
}

void assay::callAnyFunction(Editor &e) {
  auto functions = llvm::filter_to_vector(
      e.program.module->getOps<func::FuncOp>(), [&](func::FuncOp function) {
        return function.isPrivate() && function != e.program.entry &&
               !function.isExternal() &&
               isa<func::ReturnOp>(function.back().back());
      });
  if (functions.empty() || !e.program.entry.getBody().hasOneBlock())
    return;
  func::FuncOp callee = e.choices.from(functions);
  e.ir.setInsertionPoint(&e.program.entry.front().back());
  Values operands;
  for (Value argument : callee.getArguments()) {
    Value operand =
        e.choices.percent(50)
            ? e.visible([&](Value value) { return areAlike(value, argument); })
            : Value();
    operands.push_back(operand ? operand : e.standIn(argument));
  }
  if (!llvm::is_contained(operands, Value()))
    for (Value result :
         createCall(e, callee, operands, callee.back().back().getOperands())
             ->getResults())
      e.expose(result);
}

void assay::eraseCallersOfEntry(Program &program) {
  ModuleOp module = *program.module;
  for (auto function :
       llvm::make_early_inc_range(module.getOps<func::FuncOp>()))
    if (function.isPrivate() && function != program.entry &&
        !SymbolTable::symbolKnownUseEmpty(program.entry.getSymNameAttr(),
                                          &function.getBody()) &&
        SymbolTable::symbolKnownUseEmpty(function, module))
      function.erase();
}

void assay::addCallerOfEntry(Editor &e) {
  func::FuncOp entry = e.program.entry;
  if (!llvm::all_of(entry.getArguments(), isPlainTensor))
    return;
  func::FuncOp caller = newFunction(e, "caller");
  const Input &input =
      e.program.trials[e.choices.below(e.program.trials.size())].input;
  SmallVector<Type> types;
  for (const Tensor &value :
       ArrayRef(input).take_front(entry.getNumArguments()))
    types.push_back(staticTypeOf(value, e.ir.getContext()));
  caller.setType(e.ir.getFunctionType(types, entry.getResultTypes()));
  e.ir.setInsertionPointToEnd(caller.addEntryBlock());
  addReturn(e, caller,
            e.create("StatefulPartitionedCall", caller.getArguments(),
                     entry.getResultTypes(), partitionedCallAttrs(e, entry))
                ->getResults());
}

void assay::shareCallee(Editor &e) {
  if (Operation *caller = e.drawOp([](Operation *op) {
        return isa<SymbolUserOpInterface>(op) ||
               op->getName().getStringRef() == "tf.LegacyCall";
      }))
    repeatOnOtherShapes(e, caller);
}
