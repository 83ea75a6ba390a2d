// Recipes for ops that read or write at indices, or find them.

#include "generators/Recipes.h"
#include "generators/ShapeArithmetic.h"
#include "oracles/semantics/Movement.h"

using namespace assay;

namespace {

using Attrs = llvm::SmallVector<mlir::NamedAttribute, 1>;

/// Indices of these shapes, whose elements take their `limits` in turn. With
/// `strayChance` percent an index is out of range.
Node *drawIndices(ProgramBuilder &b, DType type, const Lanes<Shape> &shapes,
                  Lanes<Shape> limits, unsigned strayChance = 0) {
  bool same = llvm::all_equal(shapes) && b.choices.percent(70);
  for (const Shape &other : limits)
    for (auto [least, limit] : llvm::zip_equal(limits[0], other))
      least = same && limit > 0 ? std::min(least, limit) : least;
  // Indices that count up may take or write a whole axis.
  bool inOrder = b.choices.percent(20);
  Lanes<Tensor> indices = perLane([&](unsigned lane) {
    Shape values(elementCount(shapes[lane]));
    size_t depth = limits[lane].size();
    for (auto [i, value] : llvm::enumerate(values)) {
      int64_t limit = std::max<int64_t>(limits[lane][i % depth], 1);
      value = inOrder ? i / depth % limit : b.choices.below(limit);
      if (b.choices.percent(strayChance))
        value = b.choices.percent(50) ? -1 : limit;
    }
    return Tensor::ofInts(type, shapes[lane], values);
  });
  return b.given(same ? inAllLanes(indices[0]) : indices);
}

/// The shape of a list of indices, which is empty where `limits` allow none.
Lanes<Shape> drawListShapes(ProgramBuilder &b, const Lanes<Shape> &limits,
                            int64_t minRank) {
  bool someEmpty = llvm::any_of(
      limits, [](const Shape &sizes) { return llvm::is_contained(sizes, 0); });
  Lanes<Shape> shapes =
      inAllLanes(drawShape(b.choices, someEmpty ? 1 : minRank, 2));
  bool vary = b.choices.percent(b.style.varySize);
  for (auto [shape, sizes] : llvm::zip_equal(shapes, limits))
    if (llvm::is_contained(sizes, 0))
      shape[0] = 0;
    else if (vary && !shape.empty())
      shape[0] = drawSize(b.choices);
  return shapes;
}

void gatherAlong(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 1);
  bool hasAxis = op.name == "GatherV2";
  int64_t axis = hasAxis ? b.choices.below(x->rank()) : 0;
  int64_t batchAxes = b.choices.percent(50) ? b.choices.between(0, axis) : 0;
  auto limits = perLane([&](unsigned i) { return Shape{x->shape(i)[axis]}; });
  Lanes<Shape> shapes = drawListShapes(b, limits, 0);
  for (unsigned lane = 0; lane < kLanes; ++lane)
    shapes[lane] =
        joinShapes({x->shape(lane).take_front(batchAxes), shapes[lane]});
  Node *indices = drawIndices(b, drawIndexType(b), shapes, limits);
  if (!hasAxis) {
    b.emit(op.name, {x, indices},
           b.attr("validate_indices", b.ir.getBoolAttr(b.choices.percent(70))));
    return;
  }
  b.emit(op.name,
         {x, indices, axisOperand(b, drawIndexType(b), axis, x->rank())},
         intAttr(b, "batch_dims",
                 batchAxes < indices->rank()
                     ? spellAxis(b, batchAxes, indices->rank())
                     : batchAxes));
}

/// Tuples of indices into the leading axes of a tensor.
struct Tuples {
  Node *indices;
  /// The shape of the slices that they select, all together.
  Lanes<Shape> selected;
  Attrs attrs;
};

Tuples drawTuples(ProgramBuilder &b, DType type, const Lanes<Shape> &shapes,
                  bool forWriting) {
  int64_t depth =
      b.choices.between(forWriting || b.choices.percent(85), shapes[0].size());
  Tuples tuples{nullptr, drawListShapes(b, shapes, forWriting), {}};
  Lanes<Shape> indexShapes, limits;
  for (unsigned lane = 0; lane < kLanes; ++lane) {
    indexShapes[lane] = joinShapes({tuples.selected[lane], depth});
    limits[lane] = Shape(Dims(shapes[lane]).take_front(depth));
    llvm::append_range(tuples.selected[lane],
                       Dims(shapes[lane]).drop_front(depth));
  }
  llvm::StringRef policy =
      b.choices.oneOf({"", "", "", "", "DEFAULT", "ERROR", "IGNORE"});
  if (!policy.empty())
    tuples.attrs = {b.attr("bad_indices_policy", b.ir.getStringAttr(policy))};
  tuples.indices =
      drawIndices(b, type, indexShapes, limits, policy == "IGNORE" ? 20 : 0);
  return tuples;
}

void gatherNd(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 1);
  Tuples tuples = drawTuples(b, drawIndexType(b), x->shapes(), false);
  b.emit(op.name, {x, tuples.indices}, tuples.attrs);
}

void scatterNd(ProgramBuilder &b, const OpInfo &op) {
  Node *model = b.operand(op.types, 1);
  DType type = drawIndexType(b);
  Tuples tuples = drawTuples(b, type, model->shapes(), true);
  b.emit(op.name,
         {tuples.indices, b.operand(model->dtype(), tuples.selected),
          sizesOperand(b, type, model->shapes())},
         tuples.attrs);
}

void tensorScatterUpdate(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 1);
  Tuples tuples = drawTuples(b, drawIndexType(b), x->shapes(), true);
  b.emit(op.name, {x, tuples.indices, b.operand(x->dtype(), tuples.selected)},
         tuples.attrs);
}

void dynamicStitch(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  int64_t listRank = b.choices.between(0, std::min<int64_t>(x->rank(), 2));
  llvm::SmallVector<Node *> data = {x};
  llvm::SmallVector<Lanes<Shape>> lists = {changedShapes(
      *x, [&](Shape &shape, unsigned) { shape.resize(listRank); })};
  for (int64_t more = b.choices.between(0, 2); more--;) {
    Shape list = drawShape(b.choices, 0, 1);
    lists.push_back(inAllLanes(list));
    data.push_back(b.operand(x->dtype(), perLane([&](unsigned lane) {
                               return joinShapes(
                                   {list, x->shape(lane).drop_front(listRank)});
                             })));
  }
  // Each row once, or some more than once. Gaps are left only now and then, as
  // the verifier refuses those that it sees.
  int64_t spacing = b.choices.percent(5) ? 2 : 1;
  int64_t repeats = b.choices.percent(30) ? b.choices.between(1, 2) : 0;
  bool shuffled = b.choices.percent(75);
  uint64_t seed = b.choices.bits();
  Lanes<Shape> rows = perLane([&](unsigned lane) {
    int64_t count = 0;
    for (const Lanes<Shape> &list : lists)
      count += elementCount(list[lane]);
    Shape order;
    for (int64_t i = 0; i < count; ++i)
      order.push_back(i % std::max<int64_t>(count - repeats, 1) * spacing);
    if (shuffled)
      Choices(seed).shuffle(order);
    return order;
  });
  llvm::SmallVector<Node *> operands;
  Lanes<Dims> left = perLane([&](unsigned lane) { return Dims(rows[lane]); });
  for (const Lanes<Shape> &list : lists)
    operands.push_back(b.given(perLane([&](unsigned lane) {
      Tensor indices = Tensor::ofInts(DType::I32, list[lane], left[lane]);
      left[lane] = left[lane].drop_front(indices.size());
      return indices;
    })));
  operands.append(data);
  b.emit(op.name, operands, {}, x->dtype());
}

} // namespace

void assay::addIndexingRecipes(Recipes &recipes) {
  recipes.add({"DynamicStitch"}, dynamicStitch);
  recipes.add({"Gather"}, gatherAlong);
  recipes.add({"GatherNd"}, gatherNd);
  recipes.add({"GatherV2"}, gatherAlong, 3);
  recipes.add({"ScatterNd"}, scatterNd);
  recipes.add({"TensorScatterUpdate"}, tensorScatterUpdate);
  recipes.add({"Where"}, [](ProgramBuilder &b, const OpInfo &op) {
    b.emit(op.name, b.operand(op.types, 1));
  });
}
