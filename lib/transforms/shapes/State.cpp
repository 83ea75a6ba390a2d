// Shape functions of the ops on variables and tensor lists.

#include "lib/transforms/shapes/ShapeFunctions.h"

using namespace mlir;

namespace assay::shapes {

static Contents contentsOf(ShapeQuery &q) {
  return q.operand(0).contents ? *q.operand(0).contents : Contents();
}

static void setList(ShapeQuery &q, Contents list) {
  inferScalar(q);
  q.result().contents = std::make_shared<Contents>(std::move(list));
}

/// The partial shape that an operand lists: -1 for an unknown size, or as a
/// scalar for an unknown rank.
static Shape itemShape(ShapeQuery &q, int64_t i) {
  Shape any = Shape::ofRank(q.shape(i).rank() == 1 ? q.shape(i)[0] : dynamic);
  if (!any.hasRank())
    return any;
  Dims dims;
  for (int64_t axis : llvm::seq(any.rank())) {
    int64_t size = q.operand(i).at(axis).value_or(-1);
    dims.push_back(size < 0 ? dynamic : size);
  }
  return Shape(dims);
}

/// Keeps only what holds for any item that the list admits.
static void forgetItems(Contents &list) {
  list.shape = list.stated = list.demanded;
}

static void inferNewList(ShapeQuery &q, Dim length) {
  Contents list{.demanded = itemShape(q, 0), .length = length};
  forgetItems(list);
  setList(q, list);
}

static void inferListFromTensor(ShapeQuery &q) {
  Contents list{.demanded = itemShape(q, 1), .length = q.shape(0)[0]};
  forgetItems(list);
  // An empty list stacks to any item shape that it does not rule out.
  if (list.length > 0)
    q.require(list.shape.narrow(Shape(q.shape(0).dims().drop_front())));
  setList(q, list);
}

static void addItem(Contents &list, const Shape &item) {
  if (list.length == 0)
    list.shape = item;
  list.shape.widen(item);
  list.stated.widen(item);
  if (!list.shape.narrow(list.demanded) || !list.stated.narrow(list.demanded))
    forgetItems(list);
}

static void inferPushBack(ShapeQuery &q) {
  Contents list = contentsOf(q);
  addItem(list, q.shape(1));
  list.length = addDims(list.length, 1);
  setList(q, list);
}

static void inferSetItem(ShapeQuery &q) {
  Contents list = contentsOf(q);
  addItem(list, q.shape(2));
  // Growing may leave unset items, whose shape their reader chooses.
  if (q.boolAttr("resize_if_index_out_of_bounds")) {
    forgetItems(list);
    list.length = dynamic;
  }
  setList(q, list);
}

static void inferPopBack(ShapeQuery &q) {
  Contents list = contentsOf(q);
  q.setShape(list.shape, 1);
  if (isKnown(list.length))
    list.length = q.requireSize(list.length - 1);
  if (list.length <= 0)
    forgetItems(list);
  setList(q, list);
}

static void inferStack(ShapeQuery &q) {
  Contents list = contentsOf(q);
  int64_t expected = q.intAttr("num_elements", -1);
  Dim length = q.requireEqual(list.length, expected < 0 ? dynamic : expected);
  q.setShape(concatenate(Shape::vector(length),
                         q.requireEqual(list.shape, itemShape(q, 1))));
}

/// The kernel gives the scalar -1 for a list that demands no rank.
static void inferListElementShape(ShapeQuery &q) {
  if (Shape demanded = contentsOf(q).demanded; demanded.hasRank())
    describeShape(q, demanded, 0);
}

static constexpr ShapeEntry entries[] = {
    // A variable keeps its declared subtype: any holder of its name may assign
    // a tensor of another shape, so the assignments in sight prove nothing.
    {"VarHandleOp VarIsInitializedOp", inferScalar},
    {"ReadVariableOp", [](ShapeQuery &q) { q.setShape(contentsOf(q).shape); }},
    {"VariableShape",
     [](ShapeQuery &q) { describeShape(q, contentsOf(q).shape, 0); }},
    {"Assert AssignAddVariableOp AssignVariableOp NoOp", inferNothing},
    {"EmptyTensorList", [](ShapeQuery &q) { inferNewList(q, 0); }},
    {"TensorListReserve",
     [](ShapeQuery &q) { inferNewList(q, q.requireSize(q.scalar(1))); }},
    {"TensorListFromTensor", inferListFromTensor},
    {"TensorListPushBack", inferPushBack},
    {"TensorListSetItem", inferSetItem},
    {"TensorListPopBack", inferPopBack},
    // The shape operand of GetItem and PopBack binds only items that are unset.
    {"TensorListGetItem",
     [](ShapeQuery &q) { q.setShape(contentsOf(q).shape); }},
    {"TensorListStack", inferStack},
    {"TensorListLength",
     [](ShapeQuery &q) { q.setScalar(asElement(contentsOf(q).length)); }},
    {"TensorListElementShape", inferListElementShape},
};

ArrayRef<ShapeEntry> stateShapes() { return entries; }

} // namespace assay::shapes
