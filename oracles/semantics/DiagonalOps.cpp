// Ops on the diagonals of batches of matrices.

#include "oracles/semantics/Movement.h"
#include "oracles/semantics/OpRegistry.h"

using namespace assay;

namespace {

/// The diagonals from `lower` to `upper`, where 0 is the main one. They are
/// packed as rows from the upper one down, and a short one keeps to one end of
/// its row.
struct Band {
  int64_t lower = 0, upper = 0;
  bool upperKeepsLeft = true, lowerKeepsLeft = true;

  int64_t count() const { return upper - lower + 1; }
};

Band bandOf(const Tensor &k, llvm::StringRef align) {
  require(k.rank() <= 1 && (k.size() == 1 || k.size() == 2),
          "k must be one or two numbers");
  Shape ends = indexValues(k, DType::I32);
  require(ends.front() <= ends.back(), "the diagonals are out of order");
  auto [above, below] = align.split('_');
  for (llvm::StringRef side : {above, below})
    require(side == "LEFT" || side == "RIGHT", "the alignment is unknown");
  return {ends.front(), ends.back(), above == "LEFT", below == "LEFT"};
}

Band alignedBand(const OpContext &op, const Tensor &k) {
  return bandOf(k, op.stringAttr("align", "RIGHT_LEFT"));
}

Expr writeBand(const Expr &matrices, const Expr &packed, Band band) {
  requireOneType({matrices, packed});
  if (matrices.size() == 0 || packed.size() == 0)
    return matrices;
  int64_t rows = matrices.dim(-2), columns = matrices.dim(-1);
  int64_t longest = packed.dim(-1), row = 0;
  Shape from, to;
  for (int64_t matrix = 0; matrix < matrices.size(); matrix += rows * columns)
    for (int64_t k = band.upper; k >= band.lower; --k, ++row) {
      int64_t top = std::max<int64_t>(-k, 0), left = std::max<int64_t>(k, 0);
      int64_t length = std::min(rows - top, columns - left);
      bool keepsLeft =
          (k >= 0 && band.upperKeepsLeft) || (k <= 0 && band.lowerKeepsLeft);
      for (int64_t i = 0; i < length; ++i) {
        from.push_back(row * longest + (keepsLeft ? 0 : longest - length) + i);
        to.push_back(matrix + (top + i) * columns + left + i);
      }
    }
  return scatter(matrices, gather(packed, int64_t(from.size()), from), to);
}

/// A size of -1 is worked out from the diagonals.
Expr matrixDiag(const Expr &packed, Band band, int64_t rows, int64_t columns,
                const Expr &padding) {
  require(packed.rank() > 0, "the diagonals must be at least a vector");
  require(padding.rank() == 0, "the padding value must be a scalar");
  Dims batch = packed.shape().drop_back();
  if (band.count() > 1) {
    if (batch.empty())
      stop(Stop::Undefined, "the kernel dies on a vector for many diagonals");
    require(batch.consume_back() == band.count(),
            "there must be a row for each diagonal");
  }
  int64_t minRows = addSizes(packed.dim(-1), std::max<int64_t>(-band.upper, 0));
  int64_t minColumns =
      addSizes(packed.dim(-1), std::max<int64_t>(band.lower, 0));
  if (rows == -1 && columns == -1)
    rows = columns = std::max(minRows, minColumns);
  rows = rows == -1 ? minRows : rows;
  columns = columns == -1 ? minColumns : columns;
  require(rows >= minRows && columns >= minColumns &&
              (rows == minRows || columns == minColumns),
          "the diagonals do not fit the size of the matrices");
  return writeBand(broadcast(padding, joinShapes({batch, rows, columns})),
                   packed, band);
}

Expr setDiag(const OpContext &op, Band band) {
  Expr x = op[0], packed = op[1];
  require(x.rank() >= 2 && packed.rank() >= 1,
          "an operand has too few dimensions");
  int64_t rows = x.dim(-2), columns = x.dim(-1);
  for (int64_t k : {band.lower, band.upper})
    require(k == 0 || (-rows < k && k < columns),
            "a diagonal is outside the matrices");
  Shape expected(x.shape().drop_back(2));
  if (band.count() > 1) {
    if (packed.rank() < x.rank() - 1)
      stop(Stop::Undefined, "the kernel reads past the shape of the diagonals");
    expected.push_back(band.count());
  }
  expected.push_back(std::min(rows + std::min<int64_t>(band.upper, 0),
                              columns - std::max<int64_t>(band.lower, 0)));
  require(packed.shape() == Dims(expected),
          "the diagonals do not fit the matrices");
  return writeBand(x, packed, band);
}

Expr bandPart(const OpContext &op) {
  Expr x = op[0];
  require(x.rank() >= 2, "the input must be at least a matrix");
  int64_t rows = x.dim(-2), columns = x.dim(-1);
  int64_t below = indexScalar(op[1], "num_lower"),
          above = indexScalar(op[2], "num_upper");
  requireOneType(op.operands.drop_front());
  require(below <= rows && above <= columns,
          "the band is wider than the matrices");
  if (std::min(below, above) < INT64_MIN / 2)
    stop(Stop::Undefined, "the kernel overflows on so negative a width");
  if (x.size() == 0 || (below < 0 && above < 0))
    return x;
  Tensor inBand = Tensor::zeros(DType::Bool, {rows, columns});
  for (int64_t row = 0; row < rows; ++row) {
    int64_t first =
        below < 0 ? 0 : std::clamp<int64_t>(row - below, 0, columns);
    int64_t end = above < 0 ? columns : std::min(row + above + 1, columns);
    std::fill_n(inBand.data<bool>() + row * columns + first, end - first, true);
  }
  return select(op.wrap(inBand), x, 0);
}

} // namespace

void assay::registerDiagonalOps(OpRegistry &ops) {
  ops.add("MatrixBandPart", kPlain, bandPart);
  ops.add("MatrixDiag", kPlain, [](const OpContext &op) {
    return matrixDiag(op[0], {}, -1, -1, op[0].constant(0));
  });
  ops.add("MatrixDiagV3", kPlain, [](const OpContext &op) {
    return matrixDiag(op[0], alignedBand(op, op[1]),
                      indexScalar(op[2], "num_rows", DType::I32),
                      indexScalar(op[3], "num_cols", DType::I32), op[4]);
  });
  ops.add("MatrixSetDiag", kPlain,
          [](const OpContext &op) { return setDiag(op, {}); });
  ops.add("MatrixSetDiagV2", kPlain, [](const OpContext &op) {
    return setDiag(op, bandOf(op[2], "LEFT_LEFT"));
  });
  ops.add("MatrixSetDiagV3", kPlain, [](const OpContext &op) {
    return setDiag(op, alignedBand(op, op[2]));
  });
}
