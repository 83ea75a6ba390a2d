// While loops that end by construction: each counts to a small limit.

#include "generators/control/Edits.h"
#include "lib/dialect/TFTypes.h"

using namespace assay;
using namespace mlir;

namespace {

/// One value that a loop carries.
struct Slot {
  enum class Role {
    Counter,
    /// Takes an output of the wrapped ops.
    Output,
    /// Comes back as it went in.
    Invariant,
    /// Has a larger shape after each trip.
    Growing,
    Shrinking,
    /// Takes what another slot held on the trip before.
    Trailing,
    /// Takes a value that does not depend on the loop.
    Replaced,
    /// Is divided by the number of trips, which fails outside the loop.
    Divided,
    /// Says whether the loop goes on.
    Flag,
  };

  Role role;
  Value first;
  /// Whether the wrapped ops read the slot in place of `first`.
  bool feedsBack = false;
  Value output;
};
using Role = Slot::Role;

/// Empty if an output has nothing to start from.
SmallVector<Slot> drawSlots(Editor &e, const Span &span) {
  SmallVector<Slot> slots = {{Role::Counter, e.number(0)}};
  Values inputs(span.inputs.begin(), span.inputs.end());
  e.choices.shuffle(inputs);
  for (Value output : span.outputs) {
    bool anyShape = e.choices.percent(35);
    auto *input = llvm::find_if(inputs, [&](Value value) {
      return value.getType() == output.getType() ||
             (anyShape && areAlike(value, output) && !isConstant(value));
    });
    bool feedsBack = input != inputs.end() && !e.choices.percent(15);
    Value first = feedsBack ? *input : e.standIn(output);
    if (!first)
      return {};
    if (feedsBack)
      inputs.erase(input);
    slots.push_back({Role::Output, first, feedsBack, output});
  }
  for (Value input : inputs)
    if (e.choices.percent(isPlainTensor(input) ? 30 : 60))
      slots.push_back({Role::Invariant, input, true});
  for (int extra = e.choices.oneOf({0, 0, 0, 1, 1, 2}); extra--;) {
    Role role = e.choices.oneOf({Role::Invariant, Role::Growing, Role::Trailing,
                                 Role::Shrinking, Role::Replaced});
    Value first = e.visible(isPlainTensor);
    if (first)
      slots.push_back({role, first});
    // Two that trail each other come back to their shapes every other trip.
    if (first && role == Role::Trailing && e.choices.percent(50))
      slots.push_back(
          {role, e.choices.percent(50) ? e.enlarge(first) : e.standIn(first)});
  }
  if (e.choices.percent(6))
    slots.push_back({Role::Divided, e.number(6)});
  if (e.choices.percent(15))
    slots.push_back({Role::Flag, e.scalar(DType::Bool, {1, 0, 1})});
  e.choices.shuffle(slots);
  return slots;
}

/// Has the wrapped ops walk along their lists.
void indexByCounter(Editor &e, const Span &span, Value counter) {
  for (Operation *op : span.ops) {
    StringRef name = op->getName().getStringRef();
    if ((name == "tf.TensorListGetItem" || name == "tf.TensorListSetItem") &&
        e.choices.percent(60))
      op->setOperand(1, counter);
  }
}

Value nextValue(Editor &e, const Slot &slot, BlockArgument now, Value counter,
                Value limit) {
  switch (slot.role) {
  case Role::Counter:
    return e.compute("AddV2", {now, e.number(1)}, now.getType());
  case Role::Output:
    return slot.output;
  case Role::Growing:
    return e.enlarge(now);
  case Role::Shrinking:
    return e.shrink(now);
  case Role::Trailing:
    for (Value other : now.getOwner()->getArguments())
      if (other != now && areAlike(other, now))
        return other;
    return e.standIn(now);
  case Role::Replaced:
    return e.choices.percent(25) ? slot.first : e.standIn(now);
  case Role::Divided:
    return e.compute(e.choices.oneOf({"Div", "FloorDiv", "FloorMod"}),
                     {slot.first, limit}, now.getType());
  case Role::Flag:
    return e.compute("Less", {counter, limit}, now.getType());
  case Role::Invariant:
    return e.choices.percent(20) ? e.compute("Identity", now, now.getType())
                                 : now;
  }
  llvm_unreachable("every role is handled");
}

Value drawTest(Editor &e, Value counter, Value limit) {
  Type boolean = e.scalarType(DType::Bool);
  if (e.choices.percent(6))
    return e.constant(Tensor::scalar(DType::Bool, false));
  if (e.choices.percent(10))
    return e.compute("ToBool",
                     e.compute("Sub", {limit, counter}, counter.getType()),
                     boolean);
  return e.compute("Less", {counter, limit}, boolean);
}

void endCondition(Editor &e, Block &block, Value test) {
  Type boolean = e.scalarType(DType::Bool);
  if (e.choices.percent(12))
    test = e.compute("LogicalAnd", {test, e.predicate()}, boolean);
  Values yielded = {test};
  if (e.choices.percent(35))
    llvm::append_range(yielded, block.getArguments());
  e.create("Yield", yielded);
}

} // namespace

void assay::wrapInLoop(Editor &e) {
  std::optional<Span> span = e.drawSpan();
  SmallVector<Slot> slots = span ? drawSlots(e, *span) : SmallVector<Slot>();
  if (slots.empty())
    return;
  Values firsts = llvm::map_to_vector(slots, std::mem_fn(&Slot::first));
  Value limit = e.scalar(DType::I32, {1, 2, 0, 3, 1, 0, 2}), flag;
  Operation *loop =
      e.create("WhileRegion", firsts, ValueRange(firsts), e.statelessAttr(), 2);
  Block &cond = loop->getRegion(0).front(), &body = loop->getRegion(1).front();
  size_t counter = 0;
  for (auto [index, slot] : llvm::enumerate(slots)) {
    Value now = body.addArgument(slot.first.getType(), loop->getLoc());
    if (slot.feedsBack)
      span->replaceInput(slot.first, now);
    if (slot.output)
      span->replaceOutput(slot.output, loop->getResult(index));
    else if (slot.role == Role::Counter)
      counter = index;
  }
  indexByCounter(e, *span, body.getArgument(counter));
  span->moveToEnd(&body);

  e.ir.setInsertionPointToEnd(&body);
  Values nexts;
  for (auto [slot, now] : llvm::zip_equal(slots, body.getArguments()))
    nexts.push_back(nextValue(e, slot, now, body.getArgument(counter), limit));
  e.create("Yield", nexts);

  // A loop need not say that its open shapes may change, if they do not.
  bool changesShapes = e.choices.percent(30), cautious = e.choices.percent(75);
  for (auto [slot, now, next, result] :
       llvm::zip_equal(slots, body.getArguments(), nexts, loop->getResults())) {
    TensorType first = tensorTypeOf(slot.first);
    bool mayKeepShape = slot.role == Role::Output && !cautious;
    changesShapes |=
        slot.role != Role::Invariant &&
        (first != next.getType() || !(first.hasStaticShape() || mayKeepShape));
    Type type = tf_type::leastRefined(first, next.getType());
    bool steers = slot.role == Role::Counter || slot.role == Role::Flag;
    now.setType(steers ? type : e.loosen(type));
    Value tested = cond.addArgument(
        !steers && e.choices.percent(10) ? e.loosen(type) : now.getType(),
        loop->getLoc());
    if (slot.role == Role::Flag)
      flag = tested;
    result.setType(e.loosen(type));
    if (!slot.output && e.choices.percent(steers ? 25 : 70))
      e.expose(result);
  }
  if (changesShapes)
    loop->setAttr("shape_invariant", e.ir.getUnitAttr());
  e.ir.setInsertionPointToEnd(&cond);
  endCondition(e, cond,
               flag ? flag : drawTest(e, cond.getArgument(counter), limit));
  drawForm(e, loop);
}
