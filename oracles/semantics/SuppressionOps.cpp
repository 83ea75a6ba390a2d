// Non-maximum suppression. The values decide the result's shape, so they must
// be concrete.

#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/Combining.h"
#include "oracles/semantics/OpRegistry.h"

#include <cmath>

using namespace assay;

namespace {

struct Span {
  float low, high;

  float length() const { return high - low; }
  float sharedWith(Span other) const {
    return std::max(std::min(high, other.high) - std::max(low, other.low),
                    0.0F);
  }
};

/// Either pair of opposite corners describes a box.
struct Box {
  explicit Box(const float *corners)
      : y{std::min(corners[0], corners[2]), std::max(corners[0], corners[2])},
        x{std::min(corners[1], corners[3]), std::max(corners[1], corners[3])} {
    if (!std::all_of(corners, corners + 4,
                     [](float corner) { return std::isfinite(corner); }) ||
        !std::isfinite(2 * area()))
      stop(Stop::Undefined, "the area of a box is not finite");
  }
  float area() const { return y.length() * x.length(); }

  Span y, x;
};

float intersectionOverUnion(const Box &a, const Box &b) {
  if (a.area() <= 0 || b.area() <= 0)
    return 0;
  float shared = a.y.sharedWith(b.y) * a.x.sharedWith(b.x);
  return shared / (a.area() + b.area() - shared);
}

/// `x` as float32, after rounding to `type`.
Tensor asFloats(const Tensor &x, DType type) {
  require(isFloat(x.dtype()), "an operand is not a float");
  ConcreteDomain numbers;
  return numbers.convert(numbers.convert(x.concrete(), type), DType::F32);
}

/// The boxes in falling order of score, less those that overlap a better one.
Shape survivors(const OpContext &op) {
  DType type = op[0].dtype();
  require(op[0].rank() == 2 && op[0].dim(1) == 4, "a box needs four numbers");
  require(op[1].shape() == Dims(op[0].dim(0)) && op[1].dtype() == type,
          "each box needs a score");
  require(op[2].rank() == 0 && op[3].rank() == 0 && op[4].rank() == 0,
          "the limit and the thresholds must be scalars");
  int64_t limit = op[2].ints()[0];
  Tensor corners = asFloats(op[0], type), scores = asFloats(op[1], type);
  float maxOverlap = *asFloats(op[3], type).data<float>();
  float minScore = *asFloats(op[4], type).data<float>();
  require(limit >= 0, "the limit is negative");
  require(0 <= maxOverlap && maxOverlap <= 1, "the overlap is not in [0, 1]");

  const float *score = scores.data<float>();
  Shape candidates, kept;
  for (int64_t i = 0; i < scores.size(); ++i)
    if (score[i] > minScore)
      candidates.push_back(i);
  auto worse = [score](int64_t a, int64_t b) {
    return score[a] == score[b] ? a > b : score[a] < score[b];
  };
  std::ranges::make_heap(candidates, worse);
  std::vector<Box> keptBoxes;
  while (!candidates.empty() && int64_t(kept.size()) < limit) {
    std::ranges::pop_heap(candidates, worse);
    int64_t candidate = candidates.pop_back_val();
    Box box(corners.data<float>() + 4 * candidate);
    if (llvm::none_of(keptBoxes, [&](const Box &better) {
          float overlap = intersectionOverUnion(box, better);
          return overlap > maxOverlap &&
                 Tensor::scalar(type, overlap).number(0) > maxOverlap;
        })) {
      kept.push_back(candidate);
      keptBoxes.push_back(box);
    }
  }
  return kept;
}

Tensors paddedSurvivors(const OpContext &op) {
  Shape kept = survivors(op);
  Tensor count = Tensor::scalar(DType::I32, kept.size());
  if (op.boolAttr("pad_to_max_output_size")) {
    limitIndices(op[2].ints()[0]);
    kept.resize(op[2].ints()[0]);
  }
  return {Tensor::vector(DType::I32, kept), count};
}

} // namespace

void assay::registerSuppressionOps(OpRegistry &ops) {
  constexpr TypeSet kBoxTypes = {DType::F16, DType::F32};
  ops.add("NonMaxSuppressionV3", kBoxTypes, [](const OpContext &op) {
    return op.wrap(Tensor::vector(DType::I32, survivors(op)));
  });
  ops.add("NonMaxSuppressionV4", kBoxTypes, paddedSurvivors);
}
