// Shape functions of the ops that join tensors or cut them apart.

#include "lib/transforms/shapes/ShapeFunctions.h"

using namespace mlir;

namespace assay::shapes {

static bool anyElements(ShapeQuery &q, int64_t begin, int64_t end) {
  return llvm::any_of(llvm::seq(begin, end), [&](int64_t i) {
    return !q.operand(i).elements.empty();
  });
}

static void inferPack(ShapeQuery &q) {
  Shape item = q.requireEqualOperands(0, q.numOperands());
  if (!item.hasRank())
    return;
  auto axis = q.requireAxis(q.intAttr("axis"), item.rank() + 1);
  if (!axis)
    return;
  Dims dims(item.dims());
  dims.insert(dims.begin() + *axis, q.numOperands());
  q.setDims(dims);
  if (!anyElements(q, 0, q.numOperands()))
    return;
  q.setElements([&](Index index) {
    Dims inner(index);
    inner.erase(inner.begin() + *axis);
    return q.operand(index[*axis]).at(inner);
  });
}

static void inferUnpack(ShapeQuery &q) {
  auto axis = q.requireAxis(q.intAttr("axis"), q.shape(0).rank());
  if (!axis)
    return;
  Dims dims(q.shape(0).dims());
  q.requireEqual(dims[*axis], q.numResults());
  dims.erase(dims.begin() + *axis);
  for (int64_t i : llvm::seq(q.numResults())) {
    q.setDims(dims, i);
    q.moveElements(
        0, [&](Dims &index) { index.insert(index.begin() + *axis, i); }, i);
  }
}

/// Concatenates the operands from `begin` up to `end`.
static void inferConcat(ShapeQuery &q, int64_t begin, int64_t end,
                        Element givenAxis) {
  int64_t rank = dynamic;
  for (int64_t i : llvm::seq(begin, end))
    rank = q.requireEqual(rank, q.shape(i).rank());
  q.setShape(Shape::ofRank(rank));
  auto axis =
      q.requireAxis(rank == 1 ? givenAxis.value_or(0) : givenAxis, rank);
  if (!axis || q.alwaysFails())
    return;
  Dims dims(rank, dynamic), offsets = {0};
  for (int64_t i : llvm::seq(begin, end)) {
    offsets.push_back(addDims(offsets.back(), q.shape(i)[*axis]));
    for (int64_t other : llvm::seq(rank))
      if (other != *axis)
        dims[other] = q.requireEqual(dims[other], q.shape(i)[other]);
  }
  dims[*axis] = offsets.back();
  q.setDims(dims);
  if (!anyElements(q, begin, end))
    return;
  q.setElements([&](Index index) {
    int64_t part =
        llvm::upper_bound(offsets, index[*axis]) - offsets.begin() - 1;
    Dims inner(index);
    inner[*axis] -= offsets[part];
    return q.operand(begin + part).at(inner);
  });
}

/// Gives every result the rank of operand `source`, and returns the axis along
/// which it is split.
static std::optional<int64_t> splitAxis(ShapeQuery &q, int64_t source,
                                        Element axis) {
  const Shape &input = q.shape(source);
  for (int64_t i : llvm::seq(q.numResults()))
    q.setShape(q.numResults() == 1 ? input : Shape::ofRank(input.rank()), i);
  return q.requireAxis(input.rank() == 1 ? axis.value_or(0) : axis,
                       input.rank());
}

static void setParts(ShapeQuery &q, int64_t source, int64_t axis,
                     ArrayRef<Dim> sizes) {
  Dims dims(q.shape(source).dims());
  Dim offset = 0;
  for (auto [i, size] : llvm::enumerate(sizes)) {
    dims[axis] = size;
    q.setDims(dims, i);
    if (isKnown(offset))
      q.moveElements(source, [&](Dims &index) { index[axis] += offset; }, i);
    offset = addDims(offset, size);
  }
}

static void inferSplit(ShapeQuery &q) {
  if (auto axis = splitAxis(q, 1, q.scalar(0)))
    setParts(q, 1, *axis,
             Dims(q.numResults(),
                  q.requireQuotient(q.shape(1)[*axis], q.numResults())));
}

static void inferSplitV(ShapeQuery &q) {
  auto axis = splitAxis(q, 0, q.scalar(2));
  if (!axis)
    return;
  q.requireEqual(q.shape(1).numElements(), q.numResults());
  q.require(llvm::count(q.operand(1).elements, -1) <= 1);
  Dims sizes;
  Dim given = 0, whole = q.shape(0)[*axis];
  for (int64_t i : llvm::seq(q.numResults())) {
    Element size = q.operand(1).at(i);
    sizes.push_back(size == -1 ? dynamic : q.requireSize(size));
    if (isKnown(sizes.back()))
      given = addDims(given, sizes.back());
  }
  int64_t open = llvm::count(sizes, dynamic);
  if (open == 0)
    q.requireEqual(given, whole);
  else if (open == 1 && isKnown(whole) && isKnown(given))
    *llvm::find(sizes, dynamic) = q.requireSize(whole - given);
  setParts(q, 0, *axis, sizes);
}

static void inferSlice(ShapeQuery &q) {
  Dim rank = q.requireEqual(q.shape(1).numElements(), q.shape(2).numElements());
  Shape input = q.requireEqual(q.shape(0), Shape::ofRank(rank));
  if (!input.hasRank())
    return;
  Dims dims;
  for (auto [axis, whole] : llvm::enumerate(input.dims())) {
    Dim begin = q.requireSize(q.operand(1).at(axis));
    Dim rest = isKnown(whole) && isKnown(begin) ? q.requireSize(whole - begin)
                                                : dynamic;
    Element size = q.operand(2).at(axis);
    dims.push_back(size == -1 ? rest : q.requireSize(size));
    q.require(!isKnown(rest) || dims.back() <= rest);
  }
  q.setDims(dims);
  if (std::optional<Dims> begin = q.integers(1))
    q.moveElements(0, [&](Dims &index) {
      for (auto [coordinate, offset] : llvm::zip(index, *begin))
        coordinate += offset;
    });
}

static constexpr ShapeEntry entries[] = {
    {"Pack", inferPack},
    {"Unpack", inferUnpack},
    {"Concat",
     [](ShapeQuery &q) { inferConcat(q, 1, q.numOperands(), q.scalar(0)); }},
    {"ConcatV2",
     [](ShapeQuery &q) {
       int64_t last = q.numOperands() - 1;
       inferConcat(q, 0, last, q.scalar(last));
     }},
    {"Split", inferSplit},
    {"SplitV", inferSplitV},
    {"Slice", inferSlice},
    {"StridedSlice", inferStridedSlice},
};

ArrayRef<ShapeEntry> slicingShapes() { return entries; }

} // namespace assay::shapes
