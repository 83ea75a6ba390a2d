// Variables and Asserts.

#include "generators/Values.h"
#include "generators/control/Edits.h"
#include "lib/dialect/TFTypes.h"
#include "oracles/interpreter/State.h"

using namespace assay;
using namespace mlir;

static Type handleType(Editor &e, ArrayRef<TensorType> subtypes) {
  return RankedTensorType::get(
      {}, tf_type::ResourceType::get(e.ir.getContext(), subtypes));
}

static void assign(Editor &e, Value handle, Value value) {
  e.create("AssignVariableOp", {handle, value}, {},
           e.ir.getNamedAttr("validate_shape",
                             e.ir.getBoolAttr(e.choices.percent(10))));
}

/// Reads the variable, or asks about it, for the results alone.
static void inspect(Editor &e, Value handle, Type contents) {
  if (e.choices.percent(35))
    e.expose(e.compute("ReadVariableOp", handle, e.loosen(contents)));
  if (e.choices.percent(15)) {
    Type size = toMLIR(e.choices.type(kIndices), e.ir.getContext());
    e.expose(e.compute("VariableShape", handle,
                       RankedTensorType::get({ShapedType::kDynamic}, size)));
  }
}

/// A variable that can hold `value`, made at the start of its block.
static Value newVariable(Editor &e, Value value) {
  OpBuilder::InsertionGuard guard(e.ir);
  e.ir.setInsertionPointToStart(value.getParentBlock());
  if (e.isInEntry() && e.choices.percent(30)) {
    TensorType contents = e.loosen(value.getType());
    Type type = e.choices.percent(25) ? e.loosen(handleType(e, {}))
                                      : handleType(e, contents);
    Value handle = e.argument(type, [&] {
      return drawTensor(e.choices, *dtypeOf(contents),
                        drawShapeFor(e.choices, contents), Flavor::Tame);
    });
    inspect(e, handle, contents);
    return handle;
  }
  Value first = e.choices.percent(65) ? e.standIn(value) : Value();
  TensorType contents = e.loosen(tf_type::leastRefined(
      value.getType(), (first ? first : value).getType()));
  std::string name = e.choices.percent(25)
                         ? kAnonymousName.str()
                         : "v" + std::to_string(e.choices.below(100));
  Value handle = e.compute("VarHandleOp", {}, handleType(e, contents),
                           {{"container", e.ir.getStringAttr("")},
                            {"shared_name", e.ir.getStringAttr(name)}});
  if (e.choices.percent(15)) {
    Value ready =
        e.compute("VarIsInitializedOp", handle, e.scalarType(DType::Bool));
    if (e.choices.percent(75))
      e.expose(ready);
  }
  if (first) {
    assign(e, handle, first);
    inspect(e, handle, first.getType());
  }
  return handle;
}

/// The handle, or another for the same variable.
static Value drawAlias(Editor &e, Value handle, Value value) {
  if (!e.choices.percent(25))
    return handle;
  Operation *origin = handle.getDefiningOp();
  auto name =
      origin ? origin->getAttrOfType<StringAttr>("shared_name") : nullptr;
  if (name && name != kAnonymousName && e.choices.percent(35))
    return e.ir.clone(*origin)->getResult(0);
  if (e.choices.percent(30))
    return e.compute("Identity", handle, handle.getType());
  return e.compute("Cast", handle,
                   e.choices.percent(40)
                       ? e.loosen(handleType(e, {}))
                       : handleType(e, e.loosen(value.getType())));
}

void assay::routeThroughVariable(Editor &e) {
  Value value = e.drawValue();
  if (!value)
    return;
  SmallVector<Operation *> users(value.getUsers());
  Value handle = e.visible([&](Value other) {
    ArrayRef<TensorType> held = tf_type::getSubtypes(other.getType());
    return dtypeOf(other.getType()) == DType::Resource && held.size() == 1 &&
           tf_type::leastRefined(held[0], value.getType()) == held[0];
  });
  if (!handle || e.choices.percent(25))
    handle = newVariable(e, value);
  assign(e, drawAlias(e, handle, value), value);
  e.offered = &*std::prev(e.ir.getInsertionPoint());
  if (kNumbers.contains(*dtypeOf(value.getType())) && e.choices.percent(30))
    e.create(e.choices.oneOf({"AssignAddVariableOp", "AssignSubVariableOp"}),
             {drawAlias(e, handle, value), value});
  if (e.choices.percent(10))
    return;
  // Other ops come between the write and the read, so that one of the two can
  // end up in a branch or a loop without the other.
  auto usesValue = [&](Operation &op) {
    return llvm::any_of(users,
                        [&](Operation *user) { return op.isAncestor(user); });
  };
  Block *block = value.getParentBlock();
  e.ir.setInsertionPoint(block,
                         std::find_if(e.ir.getInsertionPoint(),
                                      std::prev(block->end()), usesValue));
  inspect(e, handle, value.getType());
  Value read = e.compute("ReadVariableOp", drawAlias(e, handle, value),
                         e.loosen(value.getType()));
  for (Operation *user : users)
    user->replaceUsesOfWith(value, read);
}

void assay::addAssert(Editor &e) {
  Value data = e.drawValue();
  if (!data)
    return;
  Value condition =
      e.choices.percent(40) ? e.predicate() : e.scalar(DType::Bool, {1, 1, 0});
  e.offered = e.create("Assert", {condition, data});
}
