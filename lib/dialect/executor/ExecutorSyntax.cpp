// The custom assembly of `tf_executor`, which stock TensorFlow reads and
// writes.

#include "lib/dialect/control/NodeRules.h"
#include "lib/dialect/executor/ExecutorOps.h"

using namespace mlir;
using namespace assay;
using namespace assay::tf_executor;

namespace {

using Operands = SmallVector<OpAsmParser::UnresolvedOperand>;

/// The data operands and results that a lone type stands for.
using ShortForm = function_ref<FunctionType(Type)>;

Type scalarOfWidth(Type any, unsigned width) {
  return RankedTensorType::get({}, IntegerType::get(any.getContext(), width));
}

FunctionType forwardForm(Type type) {
  return FunctionType::get(type.getContext(), type, type);
}

FunctionType switchForm(Type type) {
  return FunctionType::get(type.getContext(), {type, scalarOfWidth(type, 1)},
                           {type, type});
}

FunctionType mergeForm(Type type) {
  return FunctionType::get(type.getContext(), {type, type},
                           {type, scalarOfWidth(type, 32)});
}

FunctionType switchNForm(Type type, size_t outputs) {
  return FunctionType::get(type.getContext(), {type, scalarOfWidth(type, 32)},
                           SmallVector<Type>(outputs, type));
}

bool hasForm(Operation *op, FunctionType form) {
  return llvm::equal(dataOperands(op).getTypes(), form.getInputs()) &&
         llvm::equal(dataResults(op).getTypes(), form.getResults());
}

/// Parses `: type attr-dict`, where the type is a whole signature or a lone
/// one.
ParseResult parseSignature(OpAsmParser &parser, OperationState &state,
                           const Operands &operands, ShortForm shortForm) {
  Type type;
  if (parser.parseColonType(type))
    return failure();
  auto whole = dyn_cast<FunctionType>(type);
  FunctionType form = whole ? whole : shortForm(type);
  SmallVector<Type> inputs(form.getInputs());
  state.addTypes(form.getResults());
  if (!whole) {
    Type control = ControlType::get(parser.getContext());
    inputs.resize(std::max(inputs.size(), operands.size()), control);
    state.addTypes(control);
  }
  return failure(parser.resolveOperands(operands, inputs, parser.getNameLoc(),
                                        state.operands) ||
                 parser.parseOptionalAttrDict(state.attributes));
}

void printSignature(OpAsmPrinter &printer, Operation *op, bool isShort) {
  printer << " : ";
  if (isShort)
    printer << op->getOperand(0).getType();
  else
    printer.printFunctionalType(op);
  printer.printOptionalAttrDict(op->getDiscardableAttrDictionary().getValue());
}

ParseResult parseNode(OpAsmParser &parser, OperationState &state,
                      ShortForm shortForm) {
  Operands operands;
  return failure(parser.parseOperandList(operands) ||
                 parseSignature(parser, state, operands, shortForm));
}

void printNode(OpAsmPrinter &printer, Operation *op, ShortForm shortForm) {
  printer << ' ' << op->getOperands();
  printSignature(printer, op,
                 hasForm(op, shortForm(op->getOperand(0).getType())));
}

/// Parses `region attr-dict`. The terminator's operands give the result types.
template <typename Parent>
ParseResult parseBody(OpAsmParser &parser, OperationState &state) {
  Region &body = *state.addRegion();
  if (parser.parseRegion(body))
    return failure();
  Parent::ensureTerminator(body, parser.getBuilder(), state.location);
  state.addTypes(dataOperands(&body.back().back()).getTypes());
  return parser.parseOptionalAttrDict(state.attributes);
}

void printBody(OpAsmPrinter &printer, Operation *op) {
  printer << ' ';
  printer.printRegion(op->getRegion(0));
  printer.printOptionalAttrDict(op->getAttrs());
}

ParseResult parseWrappedOp(OpAsmParser &parser, OperationState &state) {
  Block &body = state.addRegion()->emplaceBlock();
  Operation *op = parser.parseGenericOperation(&body, body.begin());
  if (!op)
    return failure();
  OpBuilder builder(parser.getContext());
  builder.setInsertionPointToEnd(&body);
  YieldOp::create(builder, op->getLoc(), op->getResults());
  state.location = op->getLoc();
  state.addTypes(op->getResultTypes());
  return success();
}

void printExit(Operation *op, OpAsmPrinter &printer) {
  printNode(printer, op, forwardForm);
}

void printSwitchN(Operation *op, OpAsmPrinter &printer) {
  auto node = cast<SwitchNOp>(op);
  printer << ' ' << dataOperands(op) << " of " << node.getNumOuts();
  if (!node.getControlInputs().empty())
    printer << " (" << node.getControlInputs() << ')';
  printSignature(printer, op, /*isShort=*/true);
}

} // namespace

llvm::unique_function<void(Operation *, OpAsmPrinter &)>
ExecutorDialect::getOperationPrinter(Operation *op) const {
  if (auto node = dyn_cast<ExitOp>(op);
      node && hasForm(op, forwardForm(node.getData().getType())))
    return printExit;
  if (auto node = dyn_cast<SwitchNOp>(op);
      node &&
      hasForm(op, switchNForm(node.getData().getType(), node.getNumOuts())))
    return printSwitchN;
  return nullptr;
}

ParseResult GraphOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseBody<GraphOp>(parser, state);
}

void GraphOp::print(OpAsmPrinter &printer) { printBody(printer, *this); }

ParseResult IslandOp::parse(OpAsmParser &parser, OperationState &state) {
  Type control = ControlType::get(parser.getContext());
  Operands controls;
  if (parser.parseOperandList(controls, AsmParser::Delimiter::OptionalParen) ||
      parser.resolveOperands(controls, control, state.operands) ||
      (succeeded(parser.parseOptionalKeyword("wraps"))
           ? parseWrappedOp(parser, state)
           : parseBody<IslandOp>(parser, state)))
    return failure();
  state.addTypes(control);
  return success();
}

void IslandOp::print(OpAsmPrinter &printer) {
  if (!getControlInputs().empty())
    printer << '(' << getControlInputs() << ')';
  // The short form has no place for the island's own attributes or locations.
  Operation *op = getWrappedOp();
  if (!op || op->getLoc() != getLoc() || getYield().getLoc() != getLoc() ||
      !(*this)->getAttrs().empty() || !getYield()->getAttrs().empty())
    return printBody(printer, *this);
  printer << " wraps ";
  printer.printGenericOp(op);
}

ParseResult SwitchOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseNode(parser, state, switchForm);
}

void SwitchOp::print(OpAsmPrinter &printer) {
  printNode(printer, *this, switchForm);
}

ParseResult SwitchNOp::parse(OpAsmParser &parser, OperationState &state) {
  Operands operands;
  uint16_t outputs = 0;
  if (parser.parseOperandList(operands, 2) || parser.parseKeyword("of") ||
      parser.parseInteger(outputs) ||
      parser.parseOperandList(operands, AsmParser::Delimiter::OptionalParen))
    return failure();
  state.addAttribute(getNumOutsAttrName(state.name),
                     parser.getBuilder().getI64IntegerAttr(outputs));
  return parseSignature(parser, state, operands,
                        [&](Type type) { return switchNForm(type, outputs); });
}

ParseResult MergeOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseNode(parser, state, mergeForm);
}

void MergeOp::print(OpAsmPrinter &printer) {
  printNode(printer, *this, mergeForm);
}

static constexpr int64_t defaultParallelIterations = 10;

ParseResult EnterOp::parse(OpAsmParser &parser, OperationState &state) {
  Operands operands;
  std::string frame;
  int64_t parallelIterations = defaultParallelIterations;
  if (parser.parseOperandList(operands) || parser.parseKeyword("frame") ||
      parser.parseString(&frame) ||
      (succeeded(parser.parseOptionalKeyword("parallel_iterations")) &&
       parser.parseInteger(parallelIterations)))
    return failure();
  Builder &builder = parser.getBuilder();
  state.addAttribute(getFrameNameAttrName(state.name),
                     builder.getStringAttr(frame));
  state.addAttribute(getParallelIterationsAttrName(state.name),
                     builder.getI64IntegerAttr(parallelIterations));
  state.addAttribute(
      getIsConstantAttrName(state.name),
      builder.getBoolAttr(succeeded(parser.parseOptionalKeyword("constant"))));
  return parseSignature(parser, state, operands, forwardForm);
}

void EnterOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getOperands() << " frame ";
  printer.printString(getFrameName());
  if (int64_t count = getParallelIterations();
      count != defaultParallelIterations)
    printer << " parallel_iterations " << count;
  if (getIsConstant())
    printer << " constant";
  printSignature(printer, *this,
                 hasForm(*this, forwardForm(getData().getType())));
}

ParseResult ExitOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseNode(parser, state, forwardForm);
}

ParseResult LoopCondOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseNode(parser, state, forwardForm);
}

void LoopCondOp::print(OpAsmPrinter &printer) {
  printNode(printer, *this, forwardForm);
}

ParseResult ControlTriggerOp::parse(OpAsmParser &parser,
                                    OperationState &state) {
  Type control = ControlType::get(parser.getContext());
  state.addTypes(control);
  Operands operands;
  return failure(parser.parseOperandList(operands) ||
                 parser.resolveOperands(operands, control, state.operands) ||
                 parser.parseOptionalAttrDict(state.attributes));
}

void ControlTriggerOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getOperands();
  printer.printOptionalAttrDict((*this)->getAttrs());
  // Else the next op's results would be read as this one's operands.
  if (getOperands().empty() && (*this)->getAttrs().empty())
    printer << "{}";
}
