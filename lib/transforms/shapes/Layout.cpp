// Shape functions of the ops that lay one tensor's elements out anew.

#include "lib/transforms/shapes/ShapeFunctions.h"

using namespace mlir;

namespace assay::shapes {

/// The size that -1 stands for. Where the other sizes hold a zero, the kernel
/// divides the products of the sizes that are not zero.
static Dim missingSize(ShapeQuery &q, const Shape &input, Dims others) {
  if (!llvm::is_contained(others, 0))
    return q.requireQuotient(input.numElements(), product(others));
  if (!input.isStatic() || input.numElements() != 0)
    return dynamic;
  Dims sizes(input.dims());
  llvm::erase(sizes, 0);
  llvm::erase(others, 0);
  Dim total = product(sizes), divisor = product(others);
  return isKnown(total) && isKnown(divisor) ? total / divisor : dynamic;
}

static void inferReshape(ShapeQuery &q) {
  const Fact &sizes = q.operand(1);
  Shape shape = Shape::ofRank(sizes.shape.numElements());
  if (!q.require(sizes.shape.rank() <= 1) || !shape.hasRank())
    return;
  Dims dims, open;
  for (int64_t axis : llvm::seq(shape.rank())) {
    Element size = sizes.at(axis);
    if (!size || size == -1)
      open.push_back(axis);
    dims.push_back(size == -1 ? dynamic : q.requireSize(size));
  }
  q.require(llvm::count(sizes.elements, -1) <= 1);
  if (open.size() == 1) {
    Dims others = dims;
    others.erase(others.begin() + open[0]);
    // Beside a zero, a size that is not known to be -1 can be anything.
    if (sizes.at(open[0]) || !llvm::is_contained(others, 0))
      dims[open[0]] = missingSize(q, q.shape(0), others);
  }
  q.requireEqual(product(dims), q.shape(0).numElements());
  q.setReshaped(Shape(dims));
}

static void inferExpandDims(ShapeQuery &q) {
  if (!q.shape(0).hasRank())
    return;
  Dims dims(q.shape(0).dims());
  int64_t rank = std::ssize(dims) + 1;
  Element axis =
      q.shape(0).numElements() == 1 && !q.scalar(1) ? 0 : q.scalar(1);
  std::optional<int64_t> place = q.requireAxis(axis, rank);
  if (!place)
    return q.setShape(Shape::ofRank(rank));
  dims.insert(dims.begin() + *place, 1);
  q.setReshaped(Shape(dims));
}

static void inferSqueeze(ShapeQuery &q) {
  const Shape &input = q.shape(0);
  Dims axes = q.intsAttr("squeeze_dims");
  if (axes.empty() ? !input.isStatic() : !input.hasRank())
    return;
  for (int64_t &axis : axes)
    axis = q.requireAxis(axis, input.rank()).value_or(0);
  Dims dims;
  for (auto [axis, size] : llvm::enumerate(input.dims())) {
    if (axes.empty() ? size == 1 : llvm::is_contained(axes, int64_t(axis)))
      q.requireEqual(size, 1);
    else
      dims.push_back(size);
  }
  q.setReshaped(Shape(dims));
}

/// The dimensions of the first operand, given that operand `list` has a row
/// for each of them.
static std::optional<Dims> dimsListedBy(ShapeQuery &q, int64_t list,
                                        int64_t listRank = 1) {
  Shape shape =
      q.requireEqual(q.shape(0), Shape::ofRank(q.dims(list, listRank).front()));
  if (!shape.hasRank() || q.alwaysFails())
    return std::nullopt;
  return Dims(shape.dims());
}

static void inferTranspose(ShapeQuery &q) {
  std::optional<Dims> input = dimsListedBy(q, 1);
  if (!input)
    return;
  int64_t rank = std::ssize(*input);
  Dims dims(rank,
            rank > 0 && llvm::all_equal(*input) ? input->front() : dynamic);
  SmallVector<bool> taken(rank);
  for (int64_t axis : llvm::seq(rank)) {
    if (auto source = q.requireAxis(q.operand(1).at(axis), rank)) {
      q.require(!std::exchange(taken[*source], true));
      dims[axis] = (*input)[*source];
    }
  }
  q.setDims(dims);
  std::optional<Dims> permutation = q.integers(1);
  if (!permutation ||
      llvm::any_of(*permutation, [](int64_t axis) { return axis < 0; }))
    return;
  q.moveElements(0, [&](Dims &index) {
    for (auto [source, coordinate] : llvm::zip(*permutation, Dims(index)))
      index[source] = coordinate;
  });
}

static void inferReverse(ShapeQuery &q) {
  const Shape &shape = q.shape(0);
  q.setShape(shape);
  std::optional<Dims> axes = q.integers(1);
  if (!axes || !shape.hasRank() || q.shape(1).rank() != 1)
    return;
  SmallVector<bool> reversed(shape.rank());
  for (int64_t listed : *axes) {
    // The kernel returns a scalar or empty input before it looks at the axes.
    if (listed < -shape.rank() || listed >= shape.rank() ||
        std::exchange(reversed[*q.requireAxis(listed, shape.rank())], true))
      return;
  }
  q.moveElements(0, [&](Dims &index) {
    for (auto [axis, coordinate] : llvm::enumerate(index))
      if (reversed[axis])
        coordinate = shape[axis] - 1 - coordinate;
  });
}

static void inferTile(ShapeQuery &q) {
  std::optional<Dims> dims = dimsListedBy(q, 1);
  if (!dims)
    return;
  for (auto [axis, size] : llvm::enumerate(*dims))
    size = multiplyDims(size, q.requireSize(q.operand(1).at(axis)));
  q.setDims(*dims);
  q.moveElements(0, [&](Dims &index) {
    for (auto [coordinate, size] : llvm::zip(index, q.shape(0).dims()))
      coordinate %= size;
  });
}

static void inferBroadcastTo(ShapeQuery &q) {
  Shape target = q.listedShape(1);
  const Shape &input = q.shape(0);
  if (!target.hasRank() || !q.require(input.rank() <= target.rank()))
    return;
  Dims dims(target.dims());
  for (auto [size, given] :
       llvm::zip(llvm::reverse(dims), llvm::reverse(input.dims())))
    if (given != 1)
      size = q.requireEqual(size, given);
  q.setDims(dims);
  if (!q.operand(0).elements.empty())
    q.setElements([&](Index index) { return q.operand(0).broadcastAt(index); });
}

/// The sum of one row of a matrix of paddings or crops.
static Dim margins(ShapeQuery &q, int64_t operand, int64_t row) {
  return addDims(q.requireSize(q.operand(operand).at({row, 0})),
                 q.requireSize(q.operand(operand).at({row, 1})));
}

static void inferPad(ShapeQuery &q) {
  std::optional<Dims> dims = dimsListedBy(q, 1, 2);
  if (!dims)
    return;
  for (auto [axis, size] : llvm::enumerate(*dims))
    size = addDims(size, margins(q, 1, axis));
  q.setDims(*dims);
}

/// The block sizes that the second operand lists for the spatial dimensions.
static std::optional<Dims> blockSizes(ShapeQuery &q) {
  Shape block =
      q.requireEqual(q.listedShape(1), Shape::ofRank(q.dims(2, 2).front()));
  if (!q.shape(0).hasRank())
    return std::nullopt;
  q.setShape(Shape::ofRank(q.shape(0).rank()));
  if (!block.hasRank() || !q.require(block.rank() < q.shape(0).rank()))
    return std::nullopt;
  return Dims(block.dims());
}

static void moveBatchToSpace(ShapeQuery &q, Dims dims, ArrayRef<Dim> block,
                             int64_t crops) {
  dims[0] = q.requireQuotient(dims[0], product(block));
  for (auto [axis, factor] : llvm::enumerate(block)) {
    Dim whole = multiplyDims(dims[axis + 1], factor);
    Dim cropped = margins(q, crops, axis);
    dims[axis + 1] = isKnown(whole) && isKnown(cropped)
                         ? q.requireSize(whole - cropped)
                         : dynamic;
  }
  q.setDims(dims);
}

static void inferBatchToSpace(ShapeQuery &q) {
  Dim factor = q.requireSize(q.intAttr("block_size"));
  moveBatchToSpace(q, q.dims(0, 4), {factor, factor}, 1);
}

static void inferBatchToSpaceND(ShapeQuery &q) {
  if (std::optional<Dims> block = blockSizes(q))
    moveBatchToSpace(q, Dims(q.shape(0).dims()), *block, 2);
}

static void inferSpaceToBatchND(ShapeQuery &q) {
  std::optional<Dims> block = blockSizes(q);
  if (!block)
    return;
  Dims dims(q.shape(0).dims());
  dims[0] = multiplyDims(dims[0], product(*block));
  for (auto [axis, factor] : llvm::enumerate(*block))
    dims[axis + 1] =
        q.requireQuotient(addDims(dims[axis + 1], margins(q, 2, axis)), factor);
  q.setDims(dims);
}

template <bool ToDepth>
static void inferDepthMove(ShapeQuery &q) {
  StringRef format = q.stringAttr("data_format");
  if (format == "NCHW_VECT_C")
    return q.setShape(Shape::ofRank(5));
  Dims dims = q.dims(0, 4);
  Dim block = q.requireSize(q.intAttr("block_size"));
  int64_t depthAxis = format == "NCHW" ? 1 : 3;
  for (int64_t axis : {1, 2, 3}) {
    bool isDepth = axis == depthAxis;
    Dim factor = isDepth ? multiplyDims(block, block) : block;
    dims[axis] = isDepth == ToDepth ? multiplyDims(dims[axis], factor)
                                    : q.requireQuotient(dims[axis], factor);
  }
  q.setDims(dims);
}

static constexpr ShapeEntry entries[] = {
    {"Reshape", inferReshape},
    {"ExpandDims", inferExpandDims},
    {"Squeeze", inferSqueeze},
    {"Transpose", inferTranspose},
    {"ReverseV2", inferReverse},
    {"Tile", inferTile},
    {"BroadcastTo", inferBroadcastTo},
    {"MirrorPad Pad PadV2", inferPad},
    {"BatchToSpace", inferBatchToSpace},
    {"BatchToSpaceND", inferBatchToSpaceND},
    {"SpaceToBatchND", inferSpaceToBatchND},
    {"SpaceToDepth", inferDepthMove<true>},
    {"DepthToSpace", inferDepthMove<false>},
};

ArrayRef<ShapeEntry> layoutShapes() { return entries; }

} // namespace assay::shapes
