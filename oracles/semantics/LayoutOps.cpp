// Ops that reorder, repeat or pad a whole tensor.

#include "oracles/semantics/Movement.h"
#include "oracles/semantics/OpRegistry.h"

using namespace assay;

namespace {

Expr transposeOp(const OpContext &op) {
  Expr x = op[0];
  Shape given = indexVector(op[1], "the permutation"), permutation;
  for (int64_t axis : given)
    permutation.push_back(checkedNarrowAxis(axis, x.rank()));
  Shape sorted = permutation;
  llvm::sort(sorted);
  require(llvm::equal(sorted, llvm::seq(x.rank())),
          "the operand is not a permutation of the axes");
  if (given != permutation && !llvm::is_sorted(permutation))
    stop(Stop::Undefined, "some versions of the kernel die on a negative axis");
  return permute(x, permutation);
}

Expr tile(const OpContext &op) {
  Expr x = op[0];
  Shape multiples = indexVector(op[1], "the multiples");
  require(op[1].size() == x.rank(), "there must be a multiple for each axis");
  // Each axis gets a new one before it, along which `x` repeats.
  Shape shape, single, repeated;
  for (auto [multiple, size] : llvm::zip_equal(multiples, x.shape())) {
    require(multiple >= 0, "a multiple is negative");
    shape.push_back(multiplySizes(multiple, size));
    single.append({1, size});
    repeated.append({multiple, size});
  }
  if (elementCount(shape) == 0)
    return emptyLike(x, shape);
  return reshape(broadcast(reshape(x, single), repeated), shape);
}

Shape paddingsOf(const OpContext &op, int64_t maxRank) {
  if (op[0].rank() > maxRank)
    stop(Stop::NoKernel, "no kernel pads a tensor of so many dimensions");
  return indexPairs(op[1], op[0].rank(), "the paddings");
}

Expr padWith(const OpContext &op, const Expr &value) {
  require(value.rank() == 0, "the padding value must be a scalar");
  requireOneType({op[0], value});
  Shape paddings = paddingsOf(op, 8);
  Expr padded = pad(op[0], paddings, value);
  // The kernel merges neighbouring axes without padding, and takes six at most.
  auto isPadded = [&](int64_t axis) {
    return paddings[2 * axis] != 0 || paddings[2 * axis + 1] != 0;
  };
  auto merged = llvm::count_if(llvm::seq(padded.rank()), [&](int64_t axis) {
    return axis == 0 || isPadded(axis) || isPadded(axis - 1);
  });
  if (merged > 6 && padded.size() != op[0].size())
    stop(Stop::NoKernel, "no kernel pads so many dimensions");
  return padded;
}

Expr mirrorPad(const OpContext &op) {
  llvm::StringRef mode = op.stringAttr("mode");
  require(mode == "REFLECT" || mode == "SYMMETRIC", "the mode is unknown");
  // A reflection does not repeat the edge.
  int64_t edge = mode == "REFLECT";
  Shape paddings = paddingsOf(op, 5);
  Expr x = op[0];
  for (int64_t axis = x.rank(); axis-- > 0;) {
    int64_t before = paddings[2 * axis], after = paddings[2 * axis + 1];
    int64_t size = x.dim(axis);
    require(std::max(before, after) <= size - edge,
            "a padding is larger than what it mirrors");
    if (addSizes(size, addSizes(before, after)) != size)
      x = concat(op.domain,
                 {sliceAxis(x, axis, before - 1 + edge, before, -1), x,
                  sliceAxis(x, axis, size - 1 - edge, after, -1)},
                 axis);
  }
  return x;
}

} // namespace

void assay::registerLayoutOps(OpRegistry &ops) {
  ops.add("MirrorPad", kPlain, mirrorPad);
  ops.add("Pad", kPlain,
          [](const OpContext &op) { return padWith(op, op[0].constant(0)); });
  ops.add("PadV2", kPlain,
          [](const OpContext &op) { return padWith(op, op[2]); });
  ops.add("Tile", kPlain - DType::U16, tile);
  ops.add("Transpose", kPlain, transposeOp);
}
