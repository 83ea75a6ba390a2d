#include "lib/transforms/dataflow/Outliner.h"

#include "lib/dialect/TFOps.h"
#include "lib/transforms/dataflow/Scopes.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace assay;
using namespace assay::dataflow;

static Value convert(OpBuilder &builder, Value value, Type type) {
  if (value.getType() == type)
    return value;
  return tf::IdentityOp::create(builder, value.getLoc(), type, value);
}

/// A result for the side that does not compute it. No one reads it.
static Value buildFiller(OpBuilder &builder, Location loc, TensorType type) {
  SmallVector<int64_t> shape;
  if (type.hasRank())
    for (int64_t size : type.getShape())
      shape.push_back(ShapedType::isDynamic(size) ? 0 : size);
  RankedTensorType smallest = type.clone(shape);
  Type element = type.getElementType();
  auto complex = dyn_cast<ComplexType>(element);
  if (Type part = complex ? complex.getElementType() : element;
      part.isIntOrFloat()) {
    std::vector<char> zero(llvm::divideCeil(part.getIntOrFloatBitWidth(), 8) *
                           (complex ? 2 : 1));
    return convert(
        builder,
        tf::ConstOp::create(
            builder, loc, DenseElementsAttr::getFromRawBuffer(smallest, zero)),
        type);
  }
  OperationState state(loc, "tf.FakeParam");
  state.addTypes(type);
  state.addAttribute("shape", tf_type::ShapeAttr::get(smallest));
  return builder.create(state)->getResult(0);
}

Outliner::Outliner(SymbolTable &symbols, StringRef prefix)
    : symbols(symbols), prefix(prefix),
      opBuilder(symbols.getOp()->getContext()) {
  enter(&outermost);
}

void Outliner::enter(Side *side) {
  current = side;
  side->isOpen = true;
  opBuilder.setInsertionPointToEnd(&side->block);
}

Outliner::Site &Outliner::begin(Location loc, unsigned sides) {
  Site &site = sites.emplace_back();
  site.parent = current;
  site.marker = UnrealizedConversionCastOp::create(opBuilder, loc, TypeRange(),
                                                   ValueRange());
  for (unsigned index = 0; index < sides; ++index)
    site.sides.emplace_back(std::make_unique<Side>())->site = &site;
  enter(site.sides.front().get());
  return site;
}

void Outliner::beginBranch(Location loc, Value selector, unsigned sides) {
  begin(loc, sides).selector = selector;
}

SmallVector<Outliner::Placed> Outliner::beginLoop(Location loc,
                                                  ValueRange initial,
                                                  TypeRange types,
                                                  int64_t parallelIterations) {
  Site &site = begin(loc, Tail + 1);
  site.isLoop = true;
  site.parallelIterations = parallelIterations;
  for (auto [value, type] : llvm::zip_equal(initial, types))
    addSlot(site, {Slot::Variable, value}, type);
  return llvm::map_to_vector(current->block.getArguments(),
                             [&](Value variable) { return here(variable); });
}

bool Outliner::endSide() {
  Site &site = *current->site;
  current->isOpen = false;
  site.isOpen = ++site.openSide < site.sides.size();
  enter(site.isOpen ? site.sides[site.openSide].get() : site.parent);
  if (!site.isOpen && site.hasSideEffects)
    noteSideEffect();
  return !site.isOpen;
}

void Outliner::noteSideEffect() {
  if (current->site)
    current->site->hasSideEffects = true;
}

void Outliner::setPredicate(Value predicate) {
  current->site->selector = predicate;
}

void Outliner::setNext(unsigned variable, Value value) {
  current->site->slots[variable].next =
      convert(opBuilder, value, current->block.getArgument(variable).getType());
}

std::pair<unsigned, Outliner::Placed> Outliner::addResult(Type type) {
  Site &site = *current->site;
  BlockArgument result = site.results.addArgument(type, site.marker->getLoc());
  for (auto &side : site.sides)
    side->results.emplace_back();
  return {result.getArgNumber(), {result, site.parent}};
}

void Outliner::setResult(unsigned index, Value value) {
  current->results[index] = value;
}

unsigned Outliner::addSlot(Site &site, Slot slot, Type type) {
  for (auto &side : site.sides)
    side->block.addArgument(type, slot.value.getLoc());
  site.slots.push_back(slot);
  return site.slots.size() - 1;
}

unsigned Outliner::headerSlot(Site &site, Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value);
      argument && argument.getOwner() == &site.sides[Header]->block)
    return argument.getArgNumber();
  auto [slot, isNew] = site.slotOf.try_emplace(value, site.slots.size());
  if (isNew)
    addSlot(site, {Slot::FromHeader, value}, value.getType());
  return slot->second;
}

Outliner::Placed Outliner::leave(Placed placed) {
  Site &site = *placed.home->site;
  Value &result = site.resultOf[placed.value];
  if (!result) {
    result =
        site.results.addArgument(placed.value.getType(), placed.value.getLoc());
    for (auto &side : site.sides)
      side->results.push_back(side.get() == placed.home ? placed.value
                                                        : Value());
  }
  return {result, site.parent};
}

Value Outliner::carryIn(Placed placed) {
  // Go out to where the value is at hand, then pass it in through each site.
  SmallVector<Side *> path;
  Value value = placed.value;
  for (Side *side = current; side != placed.home; side = side->site->parent) {
    Site &site = *side->site;
    if (&site == placed.home->site) {
      value = side->block.getArgument(headerSlot(site, value));
      break;
    }
    if (auto slot = site.slotOf.find(value); slot != site.slotOf.end()) {
      value = side->block.getArgument(slot->second);
      break;
    }
    path.push_back(side);
  }
  for (Side *side : llvm::reverse(path)) {
    unsigned slot =
        addSlot(*side->site, {Slot::Captured, value}, value.getType());
    side->site->slotOf[placed.value] = slot;
    value = side->block.getArgument(slot);
  }
  return value;
}

Value Outliner::use(Placed &placed, Type type) {
  if (!placed.home)
    placed.home = &outermost;
  while (!placed.home->isOpen && !placed.home->site->isOpen)
    placed = leave(placed);
  return convert(opBuilder, carryIn(placed), type);
}

func::FuncOp Outliner::outline(Side &side, StringRef suffix,
                               ValueRange results) {
  Location loc = side.site->marker->getLoc();
  OpBuilder builder(loc.getContext());
  builder.setInsertionPointToEnd(&side.block);
  func::ReturnOp::create(builder, loc, results);
  auto function = func::FuncOp::create(
      loc, (prefix + "_" + suffix).str(),
      builder.getFunctionType(side.block.getArgumentTypes(), results));
  function.setPrivate();
  Block *entry = function.addEntryBlock();
  for (auto [from, to] :
       llvm::zip_equal(side.block.getArguments(), entry->getArguments()))
    from.replaceAllUsesWith(to);
  entry->getOperations().splice(entry->end(), side.block.getOperations());
  symbols.insert(function);
  return function;
}

ValueRange Outliner::finishBranch(Site &site) {
  if (site.results.args_empty() &&
      llvm::all_of(site.sides, [](auto &side) { return side->block.empty(); }))
    return {};
  Location loc = site.marker->getLoc();
  bool isIf =
      cast<TensorType>(site.selector.getType()).getElementType().isInteger(1);
  SmallVector<Attribute> callees;
  for (auto [index, side] : llvm::enumerate(site.sides)) {
    opBuilder.setInsertionPointToEnd(&side->block);
    for (auto [result, type] :
         llvm::zip_equal(side->results, site.results.getArgumentTypes()))
      if (!result)
        result = buildFiller(opBuilder, loc, cast<TensorType>(type));
    StringRef suffix = !isIf ? "case" : index == 0 ? "else" : "then";
    callees.push_back(
        SymbolRefAttr::get(outline(*side, suffix, side->results)));
  }

  SmallVector<Value> inputs = llvm::map_to_vector(
      site.slots, [](const Slot &slot) { return slot.value; });
  SmallVector<Type> types(site.results.getArgumentTypes());
  BoolAttr isStateless = opBuilder.getBoolAttr(!site.hasSideEffects);
  opBuilder.setInsertionPoint(site.marker);
  if (isIf)
    return tf::IfOp::create(opBuilder, loc, types, site.selector, inputs,
                            cast<FlatSymbolRefAttr>(callees[1]),
                            cast<FlatSymbolRefAttr>(callees[0]), isStateless)
        .getOutput();
  return tf::CaseOp::create(opBuilder, loc, types, site.selector, inputs,
                            opBuilder.getArrayAttr(callees), isStateless)
      .getOutput();
}

/// A While's condition can hand nothing to its body. So if the body or the tail
/// needs what the header computes, the header becomes a function that runs
/// before the loop and after each trip, and the condition reads its verdict.
func::FuncOp Outliner::splitOffHeader(Site &site) {
  if (llvm::none_of(site.slots, [](const Slot &slot) {
        return slot.kind == Slot::FromHeader;
      }))
    return nullptr;
  unsigned verdict = headerSlot(site, site.selector);
  SmallVector<Value> results;
  BitVector isResult;
  for (const Slot &slot : site.slots) {
    isResult.push_back(slot.kind == Slot::FromHeader);
    if (isResult.back())
      results.push_back(slot.value);
  }
  Side &header = *site.sides[Header];
  func::FuncOp function = outline(header, "header", results);
  (void)function.eraseArguments(isResult);
  site.selector = header.block.getArgument(verdict);
  return function;
}

SmallVector<Value> Outliner::finishLoop(Site &site) {
  Location loc = site.marker->getLoc();
  func::FuncOp header = splitOffHeader(site);
  // The value of each slot, given those of the variables and the captured.
  auto fillSlots = [&](function_ref<Value(const Slot &, unsigned)> valueOf) {
    SmallVector<Value> values;
    SmallVector<Value> given;
    for (auto [index, slot] : llvm::enumerate(site.slots)) {
      values.emplace_back();
      if (slot.kind != Slot::FromHeader)
        given.push_back(values.back() = valueOf(slot, index));
    }
    if (!header)
      return values;
    auto computed = tf::StatefulPartitionedCallOp::create(
                        opBuilder, loc, header.getResultTypes(), given, nullptr,
                        nullptr, header.getName(), "", "", "")
                        .getOutput()
                        .begin();
    for (Value &value : values)
      if (!value)
        value = *computed++;
    return values;
  };

  Side &body = *site.sides[Body];
  opBuilder.setInsertionPointToEnd(&body.block);
  SmallVector<Value> next = fillSlots([&](const Slot &slot, unsigned index) {
    return slot.next ? slot.next : body.block.getArgument(index);
  });
  func::FuncOp condition = outline(*site.sides[Header], "cond", site.selector);
  func::FuncOp trip = outline(body, "body", next);

  opBuilder.setInsertionPoint(site.marker);
  SmallVector<Value> initial =
      fillSlots([](const Slot &slot, unsigned) { return slot.value; });
  bool mayChangeShape = llvm::any_of(trip.getResultTypes(), [](Type type) {
    auto tensor = cast<TensorType>(type);
    return !tensor.hasStaticShape() ||
           isa<tf_type::VariantType>(tensor.getElementType());
  });
  auto loop = tf::WhileOp::create(opBuilder, loc, trip.getResultTypes(),
                                  initial, condition.getName(), trip.getName(),
                                  site.parallelIterations, !site.hasSideEffects,
                                  mayChangeShape);

  // The tail runs once, so it follows the loop in place.
  Side &tail = *site.sides[Tail];
  site.marker->getBlock()->getOperations().splice(site.marker->getIterator(),
                                                  tail.block.getOperations());
  for (auto [argument, result] :
       llvm::zip_equal(tail.block.getArguments(), loop.getOutput()))
    standIns.emplace_back(argument, result);
  return tail.results;
}

void Outliner::finish(Operation *position) {
  // Inner sites first, so that a branch with nothing in it is seen to be empty.
  for (Site &site : llvm::reverse(sites)) {
    SmallVector<Value> results =
        site.isLoop ? finishLoop(site) : SmallVector<Value>(finishBranch(site));
    for (auto [standIn, result] :
         llvm::zip_equal(site.results.getArguments(), results))
      standIns.emplace_back(standIn, result);
    site.marker->erase();
  }
  // Outer ones first, as a loop's result may be a stand-in from its tail.
  for (auto [standIn, value] : llvm::reverse(standIns))
    standIn.replaceAllUsesWith(value);
  position->getBlock()->getOperations().splice(position->getIterator(),
                                               outermost.block.getOperations());
}
