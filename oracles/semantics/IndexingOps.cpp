// Ops that read or write at indices, or find them.

#include "oracles/semantics/Combining.h"
#include "oracles/semantics/OpRegistry.h"

using namespace assay;

namespace {

constexpr TypeSet kGatherIndices = kIndices | DType::I16;
/// The kernels are built for index tuples up to this length.
constexpr int64_t kMaxIndexDepth = 7;
/// The start of a slice whose index is out of range and ignored.
constexpr int64_t kNowhere = -1;

Expr gatherAlong(const Expr &x, const Tensor &indices, int64_t axis,
                 int64_t batchAxes) {
  if (axis == INT64_MIN)
    stop(Stop::Undefined, "the kernel overflows on negating the axis");
  axis = checkedAxis(axis, x.rank());
  if (batchAxes != indices.rank())
    batchAxes = checkedAxis(batchAxes, indices.rank());
  require(batchAxes <= axis, "the axis is a batch dimension");
  Dims batch = x.shape().take_front(batchAxes),
       slice = x.shape().drop_front(axis + 1);
  require(indices.shape().take_front(batchAxes) == batch,
          "the batch dimensions differ");
  int64_t limit = x.dim(axis);
  Shape positions = indexValues(indices, kGatherIndices);
  require(limit <= limitsOf(indices.dtype()).highest,
          "the axis is too long for the type of the indices");
  Shape shape = joinShapes({x.shape().take_front(axis),
                            indices.shape().drop_front(batchAxes), slice});
  // The kernel checks only the indices that it uses.
  if (elementCount(shape) == 0)
    return emptyLike(x, shape);
  requireWithinLimit(shape);
  require(
      llvm::all_of(positions, [&](int64_t i) { return 0 <= i && i < limit; }),
      "an index is out of range");

  int64_t rows = elementCount(x.shape().take_front(axis));
  int64_t batches = elementCount(batch), run = elementCount(slice);
  int64_t perRow = indices.size() / batches, rowsPerBatch = rows / batches;
  Shape starts;
  starts.resize_for_overwrite(rows * perRow);
  int64_t *start = starts.data();
  for (int64_t row = 0; row < rows; ++row)
    for (int64_t i : Dims(positions).slice(row / rowsPerBatch * perRow, perRow))
      *start++ = (row * limit + i) * run;
  return gather(x, shape, starts);
}

bool ignoresBadIndices(const OpContext &op) {
  llvm::StringRef policy = op.stringAttr("bad_indices_policy");
  require(llvm::is_contained({"", "DEFAULT", "ERROR", "IGNORE"}, policy),
          "the policy for bad indices is unknown");
  return policy == "IGNORE";
}

/// Where the slice that each tuple of indices names starts in a tensor of
/// `shape`, which is not empty.
Shape sliceStarts(Dims shape, const Tensor &indices, bool ignoreBad) {
  int64_t depth = indices.dim(-1);
  require(depth <= kMaxIndexDepth, "the index tuples are too long");
  requireWithinLimit(indices.shape().drop_back());
  Shape tuples = indices.ints(), strides = rowMajorStrides(shape);
  Shape starts(elementCount(indices.shape().drop_back()), 0);
  const int64_t *tuple = tuples.data();
  for (int64_t &start : starts) {
    for (int64_t axis = 0; axis < depth && start != kNowhere; ++axis)
      start = 0 <= tuple[axis] && tuple[axis] < shape[axis]
                  ? start + tuple[axis] * strides[axis]
                  : kNowhere;
    tuple += depth;
  }
  require(ignoreBad || !llvm::is_contained(starts, kNowhere),
          "an index is out of range");
  return starts;
}

Expr gatherNd(const OpContext &op) {
  Expr x = op[0], indices = op[1];
  bool ignoreBad = ignoresBadIndices(op);
  require(x.rank() > 0 && indices.rank() > 0, "an operand is a scalar");
  require(indices.dim(-1) <= x.rank(), "there are more indices than axes");
  requireIndexType(indices, kGatherIndices);
  require(x.size() <= limitsOf(indices.dtype()).highest,
          "the tensor is too large for the type of the indices");
  Dims slice = x.shape().drop_front(indices.dim(-1));
  Shape shape = joinShapes({indices.shape().drop_back(), slice});
  if (elementCount(indices.shape().drop_back()) == 0)
    return emptyLike(x, shape);
  require(x.size() > 0, "the tensor to read from is empty");
  Shape starts = sliceStarts(x.shape(), indices, ignoreBad);
  if (!ignoreBad)
    return gather(x, shape, starts);
  llvm::replace(starts, kNowhere, x.size());
  Expr zeros = broadcast(x.constant(0), elementCount(slice));
  return gather(concat(op.domain, {reshape(x, x.size()), zeros}, 0), shape,
                starts);
}

/// Slices as the rows of a matrix, and where each is to start.
struct Updates {
  Expr rows;
  Shape starts;
};

Updates updatesOf(const OpContext &op, Dims shape, const Tensor &indices,
                  const Expr &updates) {
  bool ignoreBad = ignoresBadIndices(op);
  requireIndexType(indices, kIndices);
  require(!shape.empty() && indices.rank() > 0 && updates.rank() > 0,
          "an operand or the result is a scalar");
  Dims outer = indices.shape().drop_back();
  if (updates.shape().size() < outer.size())
    stop(Stop::Undefined, "the kernel reads past the shape of the updates");
  int64_t depth = indices.dim(-1), size = elementCount(shape);
  require(depth <= int64_t(shape.size()) &&
              updates.shape() ==
                  Dims(joinShapes({outer, shape.drop_front(depth)})),
          "the updates do not have the shape that the indices select");
  // A vector is checked both as one tuple and as many, which only none passes.
  require(indices.rank() > 1 || (depth == 0 && shape[0] == 0),
          "the indices must have at least two dimensions");
  if (indices.size() == 0 && updates.size() == 0) {
    require(size == 0 || (depth > 0 && depth <= kMaxIndexDepth),
            "the length of the index tuples is out of range");
    return {updates, {}};
  }
  require(size > 0 && indices.size() > 0 && updates.size() > 0,
          "only some of the result, the indices and the updates are empty");
  Shape starts = sliceStarts(shape, indices, ignoreBad);
  int64_t run = updates.size() / starts.size();
  if (!ignoreBad)
    return {reshape(updates, {int64_t(starts.size()), run}), std::move(starts)};
  Shape kept;
  for (auto [row, start] : llvm::enumerate(starts))
    if (start != kNowhere)
      kept.push_back(row * run);
  llvm::erase(starts, kNowhere);
  return {gather(updates, {int64_t(kept.size()), run}, kept), starts};
}

Expr scatterNd(const OpContext &op) {
  requireOneType({op[0], op[2]});
  Shape shape = indexVector(op[2], "the shape");
  Updates updates = updatesOf(op, shape, op[0], op[1]);
  if (updates.starts.empty())
    return broadcast(op[1].constant(0), shape);
  int64_t run = updates.rows.dim(1);
  for (int64_t &start : updates.starts)
    start /= run;
  DType type = op[1].dtype();
  Expr sums = reduceGroups(
      type == DType::Bool ? BinaryFn::Or : BinaryFn::Add, updates.rows,
      Groups::byOwner(updates.starts, elementCount(shape) / run));
  // The kernel adds to zero, which turns -0 into +0.
  return reshape(isInexact(type) ? sums + 0 : sums, shape);
}

Expr tensorScatterUpdate(const OpContext &op) {
  Expr x = op[0];
  requireOneType({x, op[2]});
  Updates updates = updatesOf(op, x.shape(), op[1], op[2]);
  return scatter(x, updates.rows, updates.starts);
}

Expr dynamicStitch(const OpContext &op) {
  size_t count = op.operands.size() / 2;
  require(count > 0 && op.operands.size() == 2 * count,
          "there must be as many lists of indices as of data");
  auto indices = op.operands.take_front(count),
       data = op.operands.drop_front(count);
  requireOneType(data);
  Dims slice =
      data[0].shape().drop_front(std::min(indices[0].rank(), data[0].rank()));
  Shape starts;
  Tensors flat;
  for (auto [where, what] : llvm::zip_equal(indices, data)) {
    require(what.shape() == Dims(joinShapes({where.shape(), slice})),
            "the data do not have the shape of their indices and one slice");
    starts.append(indexValues(where, DType::I32));
    flat.push_back(reshape(op.wrap(what), what.size()));
  }
  int64_t rows = 0, run = elementCount(slice);
  for (int64_t &start : starts) {
    require(0 <= start && start < INT32_MAX, "an index is out of range");
    rows = std::max(rows, start + 1);
    start *= run;
  }
  Expr zeros = broadcast(op[count].constant(0), joinShapes({rows, slice}));
  return scatter(zeros, concat(op.domain, flat, 0), starts);
}

Expr where(const OpContext &op) {
  constexpr int64_t kMaxRank = 8;
  Expr x = op[0];
  require(x.rank() > 0 && x.rank() <= kMaxRank, "the rank is out of range");
  Expr mask = x.dtype() == DType::Bool ? x : !equal(x, 0);
  if (x.dtype() == DType::BF16 && x.isConcrete()) {
    Expr bits = op.wrap(op.domain.bitcast(x, DType::I16, x.shape()));
    definedIf(mask | equal(bits & INT16_MAX, 0),
              "only some versions of the kernel take a denormal for zero");
  }
  if (x.size() == 0)
    return op.wrap(Tensor::allocate(DType::I64, {0, x.rank()}));
  const bool *isSet = mask.concrete().data<bool>();
  int64_t rank = x.rank();
  Tensor found = Tensor::allocate(
      DType::I64, {std::count(isSet, isSet + x.size(), true), rank});
  Shape position(rank, 0);
  // Every position is written, and kept only if set, so that nothing branches
  // on the data.
  for (int64_t *next = found.data<int64_t>(), *end = next + found.size();
       next != end; next += *isSet++ * rank) {
    int64_t carry = 1;
    for (int64_t axis = rank; axis-- > 0;) {
      next[axis] = position[axis];
      carry = (position[axis] += carry) == x.shape()[axis];
      position[axis] *= 1 - carry;
    }
  }
  return op.wrap(found);
}

} // namespace

void assay::registerIndexingOps(OpRegistry &ops) {
  ops.add("DynamicStitch", kPlain, dynamicStitch, OpInfo::kResult);
  ops.add("Gather", kPlain, [](const OpContext &op) {
    requireIndexType(op[1], kIndices);
    return gatherAlong(op[0], op[1], 0, 0);
  });
  ops.add("GatherNd", kPlain, gatherNd);
  ops.add("GatherV2", kPlain, [](const OpContext &op) {
    return gatherAlong(op[0], op[1], indexScalar(op[2], "the axis"),
                       op.intAttr("batch_dims"));
  });
  ops.add("ScatterNd", kPlain, scatterNd, 1);
  ops.add("TensorScatterUpdate", kPlain, tensorScatterUpdate);
  ops.add("Where", kPlain - DType::F16, where);
}
