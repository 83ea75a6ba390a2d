// Ops that find where the largest or smallest elements are.

#include "oracles/semantics/Combining.h"
#include "oracles/semantics/OpRegistry.h"
#include "oracles/tensor/NativeTypes.h"

#include <numeric>

using namespace assay;

namespace {

constexpr TypeSet kPlaces = kIndices | DType::I16;

/// Values along the middle of three axes, and the place that each came from.
struct Entries {
  Expr values, places;

  static Entries of(const Expr &x) {
    return {x, broadcast(middlePositions(x.domain(), x.dim(1)), x.shape())};
  }
  int64_t count() const { return values.dim(1); }
  Entries slice(int64_t first, int64_t count, int64_t step = 1) const {
    return {sliceAxis(values, 1, first, count, step),
            sliceAxis(places, 1, first, count, step)};
  }
  Entries then(const Entries &more) const {
    Domain &domain = values.domain();
    return {concat(domain, {values, more.values}, 1),
            concat(domain, {places, more.places}, 1)};
  }
};

Entries choose(const Expr &condition, const Entries &x, const Entries &y) {
  return {select(condition, x.values, y.values),
          select(condition, x.places, y.places)};
}

Expr beats(const Expr &x, const Expr &y, bool largest) {
  return largest ? y < x : x < y;
}

/// The first of the best entries. Neighbours meet in rounds, so that an
/// enclosure is sure of the winner unless the best are too close to tell apart.
Entries winner(Entries field, bool largest) {
  while (field.count() > 1) {
    int64_t pairs = field.count() / 2;
    Entries left = field.slice(0, pairs, 2), right = field.slice(1, pairs, 2);
    Entries next =
        choose(beats(right.values, left.values, largest), right, left);
    field = field.count() % 2 ? next.then(field.slice(2 * pairs, 1)) : next;
  }
  return field;
}

template <bool Largest>
Expr position(const OpContext &op) {
  constexpr int64_t kMaxRank = 7;
  if (!kIndices.contains(op[1].dtype()))
    stop(Stop::Undefined, "the kernel reads past so narrow an axis");
  int64_t axis =
      checkedAxis(int32_t(indexScalar(op[1], "the axis")), op[0].rank());
  Expr x = aroundAxes(op[0], axis);
  require(x.dim(1) > 0, "the axis is empty");
  require(x.size() == 0 || op[0].rank() <= kMaxRank, "the rank is over 7");
  TypeSet results = Largest ? kPlaces | DType::U16 : kIndices;
  require(results.contains(op.resultType()),
          "the result cannot have this type");
  if (isFloat(x.dtype())) {
    // The search starts from the worst finite number, which NaN does not beat.
    const Limits &limits = limitsOf(x.dtype());
    Expr worst = x.constant(Largest ? limits.lowest : limits.highest);
    x = select(beats(x, worst, Largest), x, worst);
  }
  Shape shape(op[0].shape());
  shape.erase(shape.begin() + axis);
  return reshape(
      convert(winner(Entries::of(x), Largest).places, op.resultType()), shape);
}

/// Takes out the winner `k` times.
Entries largestInAnyDomain(const Expr &rows, int64_t k) {
  Entries field = Entries::of(rows), best = winner(field, true), taken = best;
  while (taken.count() < k) {
    Entries early = field.slice(0, field.count() - 1);
    field = choose(early.places < best.places, early,
                   field.slice(1, early.count()));
    best = winner(field, true);
    taken = taken.then(best);
  }
  return taken;
}

/// The same by sorting, whose cost does not grow with `k` times the length.
Entries largestNumbers(const Expr &rows, int64_t k) {
  int64_t n = rows.dim(1);
  Tensor places = Tensor::allocate(DType::I32, {rows.dim(0), k, 1});
  std::vector<int64_t> starts(places.size());
  std::vector<int32_t> order(n);
  for (int64_t row = 0; row < rows.dim(0); ++row) {
    std::iota(order.begin(), order.end(), 0);
    withNativeType<kReals>(rows.dtype(), [&]<typename T>(T) {
      const T *x = rows.data<T>() + row * n;
      std::partial_sort(order.begin(), order.begin() + k, order.end(),
                        [x](int32_t a, int32_t b) {
                          return x[a] == x[b] ? a < b : x[b] < x[a];
                        });
    });
    for (int64_t i = 0; i < k; ++i) {
      places.data<int32_t>()[row * k + i] = order[i];
      starts[row * k + i] = row * n + order[i];
    }
  }
  return {gather(rows, places.shape(), starts), rows.wrap(places)};
}

Tensors topK(const OpContext &op) {
  require(op[0].rank() >= 1, "the input is a scalar");
  Expr rows = aroundAxes(op[0], op[0].rank() - 1);
  int64_t k = int32_t(indexScalar(op[1], "k", kPlaces)), n = rows.dim(1);
  require(0 <= k && k <= n, "k is not between 0 and the length of a row");
  DType index = op.resultTypes.size() > 1 ? op.resultTypes[1] : DType::I32;
  require(kPlaces.contains(index) &&
              std::max(rows.dim(0), n) <= limitsOf(index).highest,
          "the index type is unsigned or too narrow");
  Shape shape(op[0].shape());
  shape.back() = k;
  if (elementCount(shape) == 0)
    return {Tensor::zeros(rows.dtype(), shape), Tensor::zeros(index, shape)};

  // The order of a heap is open, and so is any order with a NaN in it.
  Expr open = op.wrap(Tensor::scalar(
      DType::Bool, !op.boolAttr("sorted", true) && 1 < k && k < n));
  if (isFloat(rows.dtype())) {
    Expr nan = isNan(rows);
    open = open | reduceAxes(BinaryFn::Or, nan, 1);
    rows = select(nan, rows.constant(0), rows);
  }
  Entries top =
      rows.isConcrete() ? largestNumbers(rows, k) : largestInAnyDomain(rows, k);
  return {reshape(unspecifiedWhere(open, top.values), shape),
          reshape(unspecifiedWhere(open, convert(top.places, index)), shape)};
}

} // namespace

void assay::registerRankingOps(OpRegistry &ops) {
  ops.add("ArgMax", kReals | kBool, position<true>);
  ops.add("ArgMin", kReals | kBool, position<false>);
  ops.add("TopKV2", kReals, topK);
}
