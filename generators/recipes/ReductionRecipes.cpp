// Recipes for ops that combine or rank the elements along axes.

#include "generators/recipes/Drawing.h"

using namespace assay;

namespace {

int64_t eitherEnd(ProgramBuilder &b, int64_t axis, int64_t rank) {
  return b.choices.percent(35) ? axis - rank : axis;
}

Node *anyAxis(ProgramBuilder &b, const Node &x) {
  int64_t axis = eitherEnd(b, b.choices.between(0, x.rank() - 1), x.rank());
  return b.givenInt(b.choices.type(kIndices), axis);
}

void reduction(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, b.choices.percent(90));
  unsigned chance = b.choices.oneOf({50, 50, 50, 100});
  Shape axes;
  for (int64_t axis = 0; axis < x->rank(); ++axis)
    if (b.choices.percent(chance))
      axes.push_back(axis);
  if (x->rank() && b.choices.percent(axes.empty() ? 75 : 2))
    axes.push_back(b.choices.between(0, x->rank() - 1));
  for (int64_t &axis : axes)
    axis = eitherEnd(b, axis, x->rank());
  b.choices.shuffle(axes);
  Shape layout = {int64_t(axes.size())};
  if (axes.size() == 1 && b.choices.percent(50))
    layout.clear();
  else if (b.choices.percent(4))
    layout.push_back(1);
  DrawnAttrs attrs(b);
  attrs.flag("keep_dims", 40);
  b.emit(op.name,
         {x, b.given(Tensor::ofInts(b.choices.type(kIndices), layout, axes))},
         attrs);
}

void position(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 1);
  bool narrow = op.name == "ArgMax" && b.choices.percent(15);
  DType type =
      b.choices.type(narrow ? TypeSet{DType::I16, DType::U16} : kIndices);
  b.emit(op.name, {x, anyAxis(b, *x)}, {}, type);
}

void cumulative(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 1);
  DrawnAttrs attrs(b);
  attrs.flag("exclusive", 40);
  attrs.flag("reverse", 40);
  b.emit(op.name, {x, anyAxis(b, *x)}, attrs);
}

void topK(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 1);
  auto indexType = [&] {
    return b.choices.oneOf({DType::I32, DType::I32, DType::I64, DType::I16});
  };
  int64_t most = leastSize(*x, -1);
  int64_t k = b.choices.between(most > 0 && b.choices.percent(90), most);
  DrawnAttrs attrs(b);
  attrs.flag("sorted", 20, true);
  Node *count = b.givenInt(indexType(), k);
  b.emit(op.name, {x, count}, attrs, {x->dtype(), indexType()});
}

void segmentSum(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  int64_t count = drawSize(b.choices);
  int64_t rank =
      b.choices.between(x->rank() && b.choices.percent(85), x->rank());
  Node *ids = indicesBelow(b, perLane([&](unsigned lane) {
                             return Shape(x->shape(lane).take_front(rank));
                           }),
                           count == 0 || b.choices.percent(25) ? -1 : 0,
                           [&](unsigned) { return count; });
  b.emit(op.name, {x, ids, b.givenInt(b.choices.type(kIndices), count)});
}

} // namespace

void assay::addReductionRecipes(Recipes &recipes) {
  recipes.add({"All", "Any", "Max", "Mean", "Min", "Prod", "Sum"}, reduction);
  recipes.add({"ArgMax", "ArgMin"}, position);
  recipes.add({"Cumprod", "Cumsum"}, cumulative);
  recipes.add({"L2Loss"}, [](ProgramBuilder &b, const OpInfo &op) {
    b.emit(op.name, b.operand(op.types));
  });
  recipes.add({"TopKV2"}, topK);
  recipes.add({"UnsortedSegmentSum"}, segmentSum);
}
