// Shape functions of the ops that gather, scatter or address diagonals.

#include "lib/transforms/shapes/Arithmetic.h"
#include "lib/transforms/shapes/ShapeFunctions.h"

using namespace mlir;

namespace assay::shapes {

static void inferGather(ShapeQuery &q, Element givenAxis) {
  const Shape &params = q.shape(0), &indices = q.shape(1);
  if (!params.hasRank() || !indices.hasRank())
    return;
  int64_t batch = q.intAttr("batch_dims");
  if (batch < 0)
    batch += indices.rank();
  if (!q.require(batch >= 0 && batch <= indices.rank() &&
                 batch < params.rank()))
    return;
  auto axis = q.requireAxis(givenAxis, params.rank());
  if (!axis)
    return q.setShape(
        Shape::ofRank(params.rank() - 1 + indices.rank() - batch));
  if (!q.require(batch <= *axis))
    return;
  Dims dims(params.dims().take_front(*axis));
  for (int64_t i : llvm::seq(batch))
    dims[i] = q.requireEqual(dims[i], indices[i]);
  llvm::append_range(dims, indices.dims().drop_front(batch));
  llvm::append_range(dims, params.dims().drop_front(*axis + 1));
  q.setDims(dims);
  if (batch != 0)
    return;
  q.moveElements(0, [&](Dims &index) {
    // An unknown index becomes one that is out of range.
    int64_t picked =
        q.operand(1).at(Index(index).slice(*axis, indices.rank())).value_or(-1);
    auto *first = index.begin() + *axis;
    index.insert(index.erase(first, first + indices.rank()), picked);
  });
}

static void inferGatherNd(ShapeQuery &q) {
  const Shape &params = q.shape(0), &indices = q.shape(1);
  Dim depth = indices[-1];
  if (params.hasRank() && isKnown(depth) && q.require(depth <= params.rank()))
    q.setShape(concatenate(Shape(indices.dims().drop_back()),
                           Shape(params.dims().drop_front(depth))));
}

static void inferDynamicStitch(ShapeQuery &q) {
  int64_t count = q.numOperands() / 2;
  Shape item;
  Dim rows = 0;
  for (int64_t i : llvm::seq(count)) {
    const Shape &indices = q.shape(i), &data = q.shape(count + i);
    if (indices.hasRank() && data.hasRank() &&
        q.require(indices.rank() <= data.rank()))
      q.require(item.narrow(Shape(data.dims().drop_front(indices.rank()))));
    std::optional<Dims> targets = q.integers(i);
    if (!targets || !isKnown(rows)) {
      rows = dynamic;
      continue;
    }
    for (int64_t target : *targets)
      rows = std::max(rows, addDims(q.requireSize(target), 1));
  }
  q.setShape(concatenate(Shape::vector(rows), item));
}

static void inferWhere(ShapeQuery &q) {
  const Fact &input = q.operand(0);
  Type type = q.operandElementType(0);
  Type boolean = IntegerType::get(type.getContext(), 1);
  Dim count = input.isConstant() ? 0 : dynamic;
  for (Element element : input.elements)
    count = addDims(count, convert(element, type, boolean).value_or(dynamic));
  q.setDims({count, input.shape.rank()});
}

static void inferMatrixDiag(ShapeQuery &q) {
  q.setShape(concatenate(q.shape(0), Shape::vector(q.shape(0)[-1])));
}

/// The lowest and the highest diagonal of a band.
static std::optional<std::pair<int64_t, int64_t>> band(ShapeQuery &q,
                                                       int64_t operand) {
  std::optional<Dims> k = q.integers(operand);
  if (!k ||
      !q.require((k->size() == 1 || k->size() == 2) && k->front() <= k->back()))
    return std::nullopt;
  return std::pair(k->front(), k->back());
}

static void inferMatrixDiagV3(ShapeQuery &q) {
  const Shape &diagonals = q.shape(0);
  auto limits = band(q, 1);
  if (!limits || !diagonals.hasRank())
    return;
  auto [lowest, highest] = *limits;
  int64_t innerRank = lowest == highest ? 1 : 2;
  if (!q.require(diagonals.rank() >= innerRank))
    return;
  Dim fewestRows = addDims(diagonals[-1], -std::min<int64_t>(highest, 0));
  Dim fewestColumns = addDims(diagonals[-1], std::max<int64_t>(lowest, 0));
  Element rows = q.scalar(2), columns = q.scalar(3);
  // -1 asks for the least size that fits, and two of them for a square.
  auto size = [&](Element own, Element other, Dim fewest) {
    if (own != -1)
      return q.requireSize(own);
    if (other == -1)
      return std::max(fewestRows, fewestColumns);
    return other ? fewest : dynamic;
  };
  q.setShape(concatenate(Shape(diagonals.dims().drop_back(innerRank)),
                         Shape({size(rows, columns, fewestRows),
                                size(columns, rows, fewestColumns)})));
}

/// The second operand has the matrices' batch and `innerRank` more dimensions.
static void inferSetDiagonals(ShapeQuery &q, int64_t innerRank) {
  inferSameShape(q);
  const Shape &diagonals = q.shape(1);
  if (diagonals.rank() >= innerRank)
    q.setShape(q.requireEqual(
        q.shape(0), concatenate(Shape(diagonals.dims().drop_back(innerRank)),
                                Shape::ofRank(2))));
}

static void inferMatrixSetBand(ShapeQuery &q) {
  if (auto limits = band(q, 2))
    inferSetDiagonals(q, limits->first == limits->second ? 1 : 2);
  else
    inferSameShape(q);
}

static constexpr ShapeEntry entries[] = {
    {"Gather", [](ShapeQuery &q) { inferGather(q, 0); }},
    {"GatherV2", [](ShapeQuery &q) { inferGather(q, q.scalar(2)); }},
    {"GatherNd", inferGatherNd},
    {"ScatterNd", [](ShapeQuery &q) { q.setShape(q.listedShape(2)); }},
    {"MatrixBandPart TensorScatterUpdate", inferSameShape},
    {"DynamicStitch", inferDynamicStitch},
    {"Where", inferWhere},
    {"MatrixDiag", inferMatrixDiag},
    {"MatrixDiagV3", inferMatrixDiagV3},
    {"MatrixSetDiag", [](ShapeQuery &q) { inferSetDiagonals(q, 1); }},
    {"MatrixSetDiagV2 MatrixSetDiagV3", inferMatrixSetBand},
};

ArrayRef<ShapeEntry> indexingShapes() { return entries; }

} // namespace assay::shapes
