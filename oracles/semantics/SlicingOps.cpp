// Ops that take a regular part of a tensor.

#include "oracles/semantics/Movement.h"
#include "oracles/semantics/OpRegistry.h"

using namespace assay;

namespace {

void requireSliceKernel(const Tensor &x, const Tensor &result) {
  constexpr int64_t kMaxRank = 8;
  if (x.rank() > kMaxRank && result.size() != 0 &&
      result.storage() != x.storage())
    stop(Stop::NoKernel, "no kernel slices a tensor of so many dimensions");
}

Expr sliceOp(const OpContext &op) {
  Expr x = op[0];
  Shape begin = indexVector(op[1], "begin"), sizes = indexVector(op[2], "size");
  requireOneType(op.operands.drop_front());
  require(op[1].size() == x.rank() && op[2].size() == x.rank(),
          "begin and size must have an entry for each axis");
  for (auto [first, size, whole] : llvm::zip_equal(begin, sizes, x.shape())) {
    require(0 <= first && first <= whole, "begin is out of range");
    if (size == -1)
      size = whole - first;
    require(0 <= size && addSizes(first, size) <= whole,
            "size is out of range");
  }
  Expr result = slice(x, begin, sizes);
  requireSliceKernel(x, result);
  return result;
}

/// The positions that a slice takes along one axis.
struct Span {
  int64_t first, count, step;
};

/// Python's `begin:end:step` on an axis of `size`.
Span spanOf(std::optional<int64_t> begin, std::optional<int64_t> end,
            int64_t step, int64_t size) {
  require(step != 0, "a stride is zero");
  int64_t lowest = step > 0 ? 0 : -1, highest = lowest + size;
  auto place = [&](std::optional<int64_t> index, bool lowIfOpen) {
    if (!index)
      return lowIfOpen ? lowest : highest;
    return std::clamp(*index < 0 ? *index + size : *index, lowest, highest);
  };
  int64_t first = place(begin, step > 0);
  int64_t length = place(end, step < 0) - first;
  if (length == 0 || (length < 0) != (step < 0))
    return {0, 0, 1};
  int64_t count = length / step + (length % step != 0);
  return {first, count, count == 1 ? 1 : step};
}

Expr takeSpans(const Expr &x, llvm::ArrayRef<Span> spans) {
  Shape shape = llvm::map_to_vector<4>(spans, std::mem_fn(&Span::count));
  if (elementCount(shape) == 0)
    return emptyLike(x, shape);
  Shape own = rowMajorStrides(x.shape()), strides;
  int64_t offset = 0;
  for (auto [span, stride] : llvm::zip_equal(spans, own)) {
    offset += span.first * stride;
    strides.push_back(span.step * stride);
  }
  if (Dims(shape) == x.shape() && strides == own)
    return x;
  Expr result = strided(x, shape, offset, strides);
  requireSliceKernel(x, result);
  return result;
}

uint32_t maskOf(const OpContext &op, llvm::StringRef name) {
  int64_t mask = op.intAttr(name);
  require(llvm::isInt<32>(mask), name + " does not fit in int32");
  return mask;
}

Expr stridedSlice(const OpContext &op) {
  constexpr TypeSet kTypes = kIndices | DType::I16;
  Expr x = op[0];
  Shape begin = indexVector(op[1], "begin", kTypes),
        end = indexVector(op[2], "end", kTypes),
        steps = indexVector(op[3], "strides", kTypes);
  requireOneType(op.operands.drop_front());
  size_t entries = steps.size();
  require(begin.size() == entries && end.size() == entries && entries < 32,
          "begin, end and strides must have one length, below 32");
  uint32_t openBegin = maskOf(op, "begin_mask"),
           openEnd = maskOf(op, "end_mask"),
           ellipsis = maskOf(op, "ellipsis_mask"),
           newAxis = maskOf(op, "new_axis_mask"),
           shrink = maskOf(op, "shrink_axis_mask");
  require(llvm::popcount(ellipsis) <= 1, "there is more than one ellipsis");
  int64_t indexed = llvm::popcount(~(ellipsis | newAxis) &
                                   llvm::maskTrailingOnes<uint32_t>(entries));
  require(indexed <= x.rank(), "there are more indices than axes");

  llvm::SmallVector<Span> spans;
  Shape shape;
  auto nextSize = [&] { return x.dim(spans.size()); };
  auto keep = [&](Span span) {
    spans.push_back(span);
    shape.push_back(span.count);
  };
  auto keepWhole = [&](int64_t axes) {
    while (axes--)
      keep({0, nextSize(), 1});
  };
  for (size_t i = 0; i < entries; ++i) {
    auto has = [&](uint32_t mask) { return (mask >> i & 1) != 0; };
    if (has(ellipsis)) {
      keepWhole(x.rank() - indexed);
    } else if (has(newAxis)) {
      shape.push_back(1);
    } else if (has(shrink)) {
      require(steps[i] > 0, "a single index must have a positive stride");
      require(-nextSize() <= begin[i] && begin[i] < nextSize(),
              "an index is out of range");
      spans.push_back({begin[i] < 0 ? begin[i] + nextSize() : begin[i], 1, 1});
    } else {
      keep(spanOf(has(openBegin) ? std::nullopt : std::optional(begin[i]),
                  has(openEnd) ? std::nullopt : std::optional(end[i]), steps[i],
                  nextSize()));
    }
  }
  keepWhole(x.rank() - spans.size());
  return reshape(takeSpans(x, spans), shape);
}

Expr reverseAxes(const OpContext &op) {
  Expr x = op[0];
  auto spans = llvm::map_to_vector(
      x.shape(), [](int64_t size) { return Span{0, size, 1}; });
  for (int64_t axis : indexVector(op[1], "the axes")) {
    Span &span = spans[checkedAxis(axis, x.rank())];
    require(span.step == 1, "an axis is given twice");
    span = {span.count - 1, span.count, -1};
  }
  return takeSpans(x, spans);
}

Expr reverse(const OpContext &op) {
  try {
    return reverseAxes(op);
  } catch (const EvalError &error) {
    if (error.kind != Stop::RuntimeError ||
        (op[0].rank() > 0 && op[0].size() > 0))
      throw;
    stop(Stop::Undefined, error.message +
                              ", which only some versions of the "
                              "kernel check for a scalar or an empty tensor");
  }
}

} // namespace

void assay::registerSlicingOps(OpRegistry &ops) {
  ops.add("ReverseV2", kPlain, reverse);
  ops.add("Slice", kPlain, sliceOp);
  ops.add("StridedSlice", kPlain, stridedSlice);
}
