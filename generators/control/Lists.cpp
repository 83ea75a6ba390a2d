// Tensor lists.

#include "generators/Values.h"
#include "generators/control/Edits.h"
#include "lib/dialect/TFTypes.h"

using namespace assay;
using namespace mlir;

namespace {

/// Writes the ops on one list, and keeps track of its length.
class ListWriter {
public:
  /// The elements are of type `element`, though the list may not say so.
  ListWriter(Editor &e, TensorType element);

  /// Has the run work out the shape of the elements from `item`.
  void takeShapeFrom(Value item);
  void startEmpty();
  void startFromRows(Value tensor);
  void write(Value item);
  /// One of the elements; the list must have one.
  Value readItem();
  Value stack(Type type);

  /// `kDynamic` if only the run knows it.
  int64_t length = 0;
  Value list;
  /// What the op that makes the list declares, and what later ones do.
  Type firstType, listType;

private:
  /// Goes on with the next version of the list.
  void advance(Value next);
  /// The shape operand of an op that reads, which need not add anything.
  Value readShape() { return e.choices.percent(25) ? e.number(-1) : shape; }

  Editor &e;
  TensorType element, subtype;
  Value shape;
  int64_t lastWritten = 0;
};

} // namespace

ListWriter::ListWriter(Editor &e, TensorType element) : e(e), element(element) {
  Type unranked = UnrankedTensorType::get(element.getElementType());
  subtype = e.loosen(e.choices.percent(30) ? unranked : element);
  shape = subtype.hasRank()
              ? e.constant(Tensor::vector(
                    DType::I32, llvm::map_to_vector(subtype.getShape(),
                                                    [](int64_t size) {
                                                      return std::max<int64_t>(
                                                          size, -1);
                                                    })))
              : e.number(-1);
  auto listOf = [&](ArrayRef<TensorType> subtypes) {
    return RankedTensorType::get(
        {}, tf_type::VariantType::get(e.ir.getContext(), subtypes));
  };
  if (e.choices.percent(15))
    subtype = element;
  firstType = listOf(
      cast<TensorType>(e.choices.percent(35) ? unranked : Type(subtype)));
  listType = e.choices.percent(15) ? e.loosen(listOf({})) : firstType;
}

void ListWriter::takeShapeFrom(Value item) {
  shape = e.compute(
      "Shape", item,
      RankedTensorType::get({ShapedType::kDynamic}, e.ir.getI32Type()));
}

void ListWriter::advance(Value next) {
  list = next;
  if (!e.offered || e.choices.percent(50))
    e.offered = list.getDefiningOp();
  if (e.choices.percent(8))
    list = e.compute(e.choices.oneOf({"Identity", "IdentityN", "StopGradient"}),
                     list, listType);
}

void ListWriter::startEmpty() {
  bool reserves = e.choices.percent(50);
  length = reserves ? e.choices.between(0, 3) : 0;
  Value size = e.number(reserves ? length : e.choices.oneOf({-1, -1, 8}));
  advance(e.compute(reserves ? "TensorListReserve" : "EmptyTensorList",
                    {shape, size}, firstType));
}

void ListWriter::startFromRows(Value tensor) {
  length = tensorTypeOf(tensor).getDimSize(0);
  advance(e.compute("TensorListFromTensor", {tensor, shape}, firstType));
}

void ListWriter::write(Value item) {
  // An item of another shape has a place only in a list that leaves it open.
  if (!subtype.hasStaticShape() && e.choices.percent(20))
    item = e.standIn(item);
  element = cast<TensorType>(tf_type::leastRefined(element, item.getType()));
  bool grows = e.choices.percent(10);
  if (!grows && (length == 0 || e.choices.percent(35))) {
    advance(e.compute("TensorListPushBack", {list, item}, listType));
    lastWritten = length++;
    return;
  }
  lastWritten = e.choices.below(length + (grows ? 2 : 0));
  length = std::max(length, lastWritten + 1);
  advance(e.compute("TensorListSetItem", {list, e.number(lastWritten), item},
                    listType,
                    e.ir.getNamedAttr("resize_if_index_out_of_bounds",
                                      e.ir.getBoolAttr(grows))));
}

Value ListWriter::readItem() {
  Type type = e.loosen(element);
  if (e.choices.percent(35)) {
    Operation *pop =
        e.create("TensorListPopBack", {list, readShape()}, {listType, type});
    advance(pop->getResult(0));
    --length;
    return pop->getResult(1);
  }
  int64_t index = lastWritten < length && e.choices.percent(65)
                      ? lastWritten
                      : e.choices.below(length);
  return e.compute("TensorListGetItem", {list, e.number(index), readShape()},
                   type);
}

Value ListWriter::stack(Type type) {
  int64_t expected = length >= 0 && e.choices.percent(25) ? length : -1;
  return e.compute(
      "TensorListStack", {list, readShape()}, e.loosen(type),
      e.ir.getNamedAttr("num_elements", e.ir.getI64IntegerAttr(expected)));
}

static void inspect(Editor &e, Value list) {
  if (e.choices.percent(20))
    e.expose(e.compute("TensorListLength", list, e.scalarType(DType::I32)));
  if (e.choices.percent(35))
    e.expose(e.compute("TensorListElementShape", list,
                       UnrankedTensorType::get(toMLIR(e.choices.type(kIndices),
                                                      e.ir.getContext()))));
}

static Value throughRows(Editor &e, Value tensor) {
  TensorType type = tensorTypeOf(tensor);
  ListWriter list(e, type.clone(type.getShape().drop_front()));
  list.startFromRows(tensor);
  if (list.length > 0 && e.choices.percent(30)) {
    e.expose(list.readItem());
    return tensor;
  }
  if (list.length > 0 && e.choices.percent(60))
    list.write(list.readItem());
  inspect(e, list.list);
  return list.stack(type);
}

static Value throughItem(Editor &e, Value item) {
  TensorType type = tensorTypeOf(item);
  ListWriter list(e, type);
  if (e.choices.percent(15))
    list.takeShapeFrom(item);
  list.startEmpty();
  // A list may well be looked at and never filled.
  for (int count = e.choices.oneOf({1, 1, 1, 2, 2, 0}); count--;)
    list.write(item);
  inspect(e, list.list);
  if (list.length == 0)
    return item;
  if (e.choices.percent(40))
    e.expose(list.stack(UnrankedTensorType::get(type.getElementType())));
  Value read = list.readItem();
  if (list.length > 0 && e.choices.percent(20))
    e.expose(list.readItem());
  return read;
}

void assay::inspectLists(Editor &e, Operation *op) {
  e.ir.setInsertionPointAfter(op);
  for (Value result : op->getResults())
    if (dtypeOf(result.getType()) == DType::Variant)
      inspect(e, result);
}

Value assay::drawList(Editor &e, Type type) {
  ArrayRef<TensorType> subtypes = tf_type::getSubtypes(type);
  if (subtypes.size() != 1 || !dtypeOf(subtypes[0]))
    return {};
  Shape shape = subtypes[0].hasRank() ? Shape(subtypes[0].getShape())
                                      : drawShape(e.choices, 0, 2);
  for (int64_t &size : shape)
    if (ShapedType::isDynamic(size))
      size = drawSize(e.choices);
  Value item =
      e.constant(drawConstant(e.choices, *dtypeOf(subtypes[0]), shape));
  ListWriter list(e, tensorTypeOf(item));
  list.firstType = list.listType = type;
  list.startEmpty();
  if (list.length == 0 || e.choices.percent(50))
    list.write(item);
  e.offered = nullptr;
  return list.list;
}

void assay::routeThroughList(Editor &e) {
  Value value = e.drawValue();
  if (!value)
    return;
  SmallVector<Operation *> users(value.getUsers());
  TensorType type = tensorTypeOf(value);
  Value read = type.hasRank() && type.getRank() != 0 && e.choices.percent(40)
                   ? throughRows(e, value)
                   : throughItem(e, value);
  for (Operation *user : users)
    user->replaceUsesOfWith(value, read);
}
