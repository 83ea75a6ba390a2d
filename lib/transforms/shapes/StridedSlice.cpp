// The shape function of tf.StridedSlice.

#include "lib/transforms/shapes/ShapeFunctions.h"

using namespace mlir;

namespace assay::shapes {

namespace {

/// What the slice takes from one dimension of the input.
struct Walk {
  Element start = 0;
  Element stride = 1;
  /// The result's axis that follows this dimension; none if it is shrunk.
  std::optional<int64_t> resultAxis;
};

class StridedSlicer {
public:
  explicit StridedSlicer(ShapeQuery &q)
      : q(q), input(q.shape(0)), beginMask(q.intAttr("begin_mask")),
        endMask(q.intAttr("end_mask")),
        ellipsisMask(q.intAttr("ellipsis_mask")),
        newAxisMask(q.intAttr("new_axis_mask") & ~ellipsisMask),
        shrinkMask(q.intAttr("shrink_axis_mask")) {}

  void infer() {
    Dim count =
        q.requireEqual(q.requireEqualOperands(1, 4), Shape::ofRank(1))[0];
    if (!input.hasRank() || !isKnown(count) ||
        !q.require(count < 32 && llvm::popcount(ellipsisMask) <= 1))
      return;
    uint32_t entries = llvm::maskTrailingOnes<uint32_t>(count);
    int64_t unnamed =
        input.rank() - llvm::popcount(entries & ~ellipsisMask & ~newAxisMask);
    if (!q.require(unnamed >= 0))
      return;
    for (int64_t entry : llvm::seq(count)) {
      if (has(ellipsisMask, entry))
        takeWhole(std::exchange(unnamed, 0));
      else if (has(newAxisMask, entry))
        dims.push_back(1);
      else if (has(shrinkMask, entry))
        takeOne(entry);
      else
        takeRange(entry);
    }
    takeWhole(unnamed);
    q.setDims(dims);
    moveElements();
  }

private:
  static bool has(uint32_t mask, int64_t entry) { return (mask >> entry) & 1; }

  Dim nextSize() const { return input[std::ssize(walks)]; }

  void takeWhole(int64_t count) {
    for (; count > 0; --count) {
      dims.push_back(nextSize());
      walks.push_back({.resultAxis = std::ssize(dims) - 1});
    }
  }

  void takeOne(int64_t entry) {
    q.require(q.operand(3).at(entry).value_or(1) > 0);
    walks.push_back({q.requireAxis(q.operand(1).at(entry), nextSize())});
  }

  /// A begin or end as a position, from -1 when walking backwards.
  Element bound(int64_t entry, bool isEnd, bool forwards) const {
    Dim size = nextSize();
    int64_t low = forwards ? 0 : -1, high = size + low;
    if (has(isEnd ? endMask : beginMask, entry))
      return isEnd == forwards ? high : low;
    Element given = q.operand(isEnd ? 2 : 1).at(entry);
    if (!given)
      return std::nullopt;
    return std::clamp(*given < 0 ? *given + size : *given, low, high);
  }

  void takeRange(int64_t entry) {
    Element stride = q.operand(3).at(entry), start;
    Dim count = nextSize() == 0 ? 0 : dynamic;
    if (q.require(stride != 0) && stride && isKnown(nextSize())) {
      bool forwards = *stride > 0;
      start = bound(entry, false, forwards);
      if (Element end = bound(entry, true, forwards); start && end) {
        uint64_t span =
            std::max<int64_t>(0, forwards ? *end - *start : *start - *end);
        count = llvm::divideCeil(span, llvm::AbsoluteValue(*stride));
      }
    }
    walks.push_back({start, stride, std::ssize(dims)});
    dims.push_back(count);
  }

  void moveElements() {
    if (llvm::any_of(walks, [](Walk &w) { return !w.start || !w.stride; }))
      return;
    q.moveElements(0, [&](Dims &index) {
      index = llvm::map_to_vector<4>(walks, [&](const Walk &walk) {
        int64_t steps = walk.resultAxis ? index[*walk.resultAxis] : 0;
        return *walk.start + steps * *walk.stride;
      });
    });
  }

  ShapeQuery &q;
  const Shape &input;
  uint32_t beginMask, endMask, ellipsisMask, newAxisMask, shrinkMask;
  SmallVector<Walk, 4> walks;
  Dims dims;
};

} // namespace

void inferStridedSlice(ShapeQuery &q) { StridedSlicer(q).infer(); }

} // namespace assay::shapes
