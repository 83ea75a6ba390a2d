// Shape functions of the matrix products and Fourier transforms.

#include "lib/transforms/shapes/ShapeFunctions.h"

using namespace mlir;

namespace assay::shapes {

/// The last two dimensions of a product.
static Shape productMatrix(ShapeQuery &q, bool flipA, bool flipB) {
  const Shape &a = q.shape(0), &b = q.shape(1);
  q.requireEqual(a[flipA ? -2 : -1], b[flipB ? -1 : -2]);
  return Shape({a[flipA ? -1 : -2], b[flipB ? -2 : -1]});
}

static void inferMatMul(ShapeQuery &q) {
  q.setShape(
      productMatrix(q, q.boolAttr("transpose_a"), q.boolAttr("transpose_b")));
}

template <bool Broadcasts>
static void inferBatchMatMul(ShapeQuery &q) {
  auto batchOf = [&](const Shape &shape) {
    return shape.hasRank() && q.require(shape.rank() >= 2)
               ? Shape(shape.dims().drop_back(2))
               : Shape();
  };
  Shape a = batchOf(q.shape(0)), b = batchOf(q.shape(1));
  q.setShape(
      concatenate(Broadcasts ? q.requireBroadcast(a, b) : q.requireEqual(a, b),
                  productMatrix(q, q.boolAttr("adj_x"), q.boolAttr("adj_y"))));
}

namespace {

/// One operand's or the result's part of an equation.
struct Subscripts {
  explicit Subscripts(StringRef text) : hasEllipsis(text.contains("...")) {
    std::tie(before, after) = text.split("...");
  }
  int64_t numLabels() const { return before.size() + after.size(); }

  StringRef before, after;
  bool hasEllipsis;
};

} // namespace

static void inferEinsum(ShapeQuery &q) {
  StringRef equation = q.stringAttr("equation");
  auto [inputs, output] = equation.split("->");
  SmallVector<StringRef, 2> terms;
  inputs.split(terms, ',');
  if (!q.require(equation.contains("->") && !equation.contains(' ') &&
                 std::ssize(terms) == q.numOperands()))
    return;

  llvm::SmallDenseMap<char, Dim, 8> sizes;
  auto sizeOf = [&](char label) -> Dim & {
    return sizes.try_emplace(label, dynamic).first->second;
  };
  auto bind = [&](StringRef labels, ArrayRef<Dim> dims) {
    for (auto [label, size] : llvm::zip(labels, dims))
      sizeOf(label) = q.requireEqual(sizeOf(label), size);
  };
  Shape batch = Shape::scalar();
  for (auto [i, text] : llvm::enumerate(terms)) {
    Subscripts term(text);
    const Shape &shape = q.shape(i);
    if (!shape.hasRank()) {
      if (term.hasEllipsis)
        batch = Shape();
      continue;
    }
    int64_t spare = shape.rank() - term.numLabels();
    if (!q.require(term.hasEllipsis ? spare >= 0 : spare == 0))
      return;
    bind(term.before, shape.dims());
    bind(term.after, shape.dims().take_back(term.after.size()));
    batch = q.requireBroadcast(
        batch, Shape(shape.dims().slice(term.before.size(), spare)));
  }

  Subscripts result(output);
  auto shapeOf = [&](StringRef labels) {
    return Shape(llvm::map_to_vector<4>(
        labels, [&](char label) -> Dim { return sizeOf(label); }));
  };
  Shape front = shapeOf(result.before);
  q.setShape(concatenate(result.hasEllipsis ? concatenate(front, batch) : front,
                         shapeOf(result.after)));
}

static void inferRFFT(ShapeQuery &q) {
  const Shape &input = q.shape(0);
  if (!input.hasRank() || !q.require(input.rank() > 0))
    return;
  Dims dims(input.dims());
  Dim length = q.requireSize(q.scalar(1));
  dims.back() = length > 0 ? length / 2 + 1 : length;
  q.setDims(dims);
}

static constexpr ShapeEntry entries[] = {
    {"MatMul", inferMatMul},
    {"BatchMatMul", inferBatchMatMul<false>},
    {"BatchMatMulV2 BatchMatMulV3", inferBatchMatMul<true>},
    {"Einsum", inferEinsum},
    {"FFT", inferSameShape},
    {"RFFT", inferRFFT},
};

ArrayRef<ShapeEntry> linearAlgebraShapes() { return entries; }

} // namespace assay::shapes
