// Ops that sum, multiply or compare the elements along axes.

#include "oracles/semantics/Combining.h"
#include "oracles/semantics/OpRegistry.h"

#include <cmath>

using namespace assay;

namespace {

/// Gives `combine` the operand, the axes in rising order, and how many elements
/// go into each result.
template <typename Combine>
Expr reduction(const OpContext &op, Combine combine) {
  Expr x = op[0];
  Shape axes = indexValues(op[1]), shape, sizes;
  for (int64_t &axis : axes)
    axis = checkedAxis(axis, x.rank());
  llvm::sort(axes);
  require(llvm::adjacent_find(axes) == axes.end(), "an axis is named twice");
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    bool reduced = llvm::is_contained(axes, axis);
    (reduced ? sizes : shape).push_back(x.dim(axis));
    if (reduced && op.boolAttr("keep_dims"))
      shape.push_back(1);
  }
  int64_t count = elementCount(sizes);
  return reshape(count == 1 ? x : combine(x, axes, count), shape);
}

template <BinaryFn Fn>
Expr plainReduction(const OpContext &op) {
  return reduction(op, [](const Expr &x, Dims axes, int64_t) {
    return reduceAxes(Fn, x, axes);
  });
}

Expr product(const OpContext &op) {
  return reduction(op, [](const Expr &x, Dims axes, int64_t) {
    // The kernel starts from 1, which spoils an infinite complex factor.
    return isComplex(x.dtype()) ? reduceAxes(BinaryFn::Mul, x * 1, axes) * 1
                                : reduceAxes(BinaryFn::Mul, x, axes);
  });
}

Expr meanOf(const Expr &x, Dims axes, int64_t count) {
  DType type = x.dtype();
  if (count == 0)
    return reduceAxes(BinaryFn::Add, x, axes).filled(isFloat(type) ? NAN : 0);
  DType wide = isSigned(type)        ? DType::I64
               : isInteger(type)     ? DType::U64
               : type == DType::BF16 ? DType::F32
                                     : type;
  Expr divisor =
      convert(x.wrap(Tensor::scalar(DType::I64, count)), partType(wide));
  if (isComplex(type))
    divisor = makeComplex(divisor, divisor.constant(0));
  return convert(reduceAxes(BinaryFn::Add, convert(x, wide), axes) / divisor,
                 type);
}

template <BinaryFn Fn>
Expr cumulative(const OpContext &op) {
  Expr terms = aroundAxes(
      op[0], checkedAxis(indexScalar(op[1], "the axis"), op[0].rank()));
  if (terms.size() == 0)
    return op[0];
  int64_t n = terms.dim(1), skip = !op.boolAttr("exclusive");
  bool reverse = op.boolAttr("reverse");
  Tensor start = op.domain.broadcast(identityOf(Fn, terms.dtype()),
                                     {terms.dim(0), 1, terms.dim(2)});
  Expr prefixes = op.wrap(op.domain.scan(
      Fn,
      op.domain.concat(
          {start, reverse ? sliceAxis(terms, 1, n - 1, n, -1) : terms}, 1)));
  return reshape(reverse ? sliceAxis(prefixes, 1, n - 1 + skip, n, -1)
                         : sliceAxis(prefixes, 1, skip, n),
                 op[0].shape());
}

Expr l2Loss(const OpContext &op) {
  Expr x = reshape(op[0], {op[0].size()});
  return reshape(reduceLastAxis(BinaryFn::Add, x * x * 0.5), {});
}

Expr unsortedSegmentSum(const OpContext &op) {
  Expr data = op[0], ids = op[1];
  if (!kIndices.contains(ids.dtype()))
    stop(Stop::NoKernel, "no kernel for segment ids of " + nameOf(ids.dtype()));
  require(data.shape().take_front(ids.rank()) == ids.shape(),
          "the shape of the data does not start with that of the ids");
  int64_t count = indexScalar(op[2], "the number of segments");
  if (count > limitsOf(ids.dtype()).highest)
    stop(Stop::Undefined, "the ids cannot count so many segments");
  Shape shape(data.shape().drop_front(ids.rank()));
  Expr rows = reshape(data, {ids.size(), elementCount(shape)});
  shape.insert(shape.begin(), count);
  require(count >= 0, "the number of segments is negative");
  if (data.size() == 0)
    return broadcast(data.constant(0), shape);
  Shape owners = ids.ints();
  require(*llvm::max_element(owners) < count, "a segment id is out of range");
  return reshape(
      reduceGroups(BinaryFn::Add, rows, Groups::byOwner(owners, count)) + 0,
      shape);
}

} // namespace

void assay::registerReductionOps(OpRegistry &ops) {
  using enum BinaryFn;
  ops.add("All", kBool, plainReduction<And>);
  ops.add("Any", kBool, plainReduction<Or>);
  ops.add("Max", kReals, plainReduction<Max>);
  ops.add("Min", kReals, plainReduction<Min>);
  ops.add("Sum", kNumbers, plainReduction<Add>);
  ops.add("Prod", kNumbers, product);
  ops.add("Mean", kNumbers,
          [](const OpContext &op) { return reduction(op, meanOf); });
  ops.add("Cumsum", kNumbers, cumulative<Add>);
  ops.add("Cumprod", kNumbers, cumulative<Mul>);
  ops.add("L2Loss", kFloats, l2Loss);
  ops.add("UnsortedSegmentSum", kNumbers, unsortedSegmentSum);
}
