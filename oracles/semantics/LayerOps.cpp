// Ops that treat each channel apart: biases, normalization and quantization.

#include "oracles/semantics/Combining.h"
#include "oracles/semantics/OpRegistry.h"

#include <cmath>

using namespace assay;

namespace {

int64_t channelAxis(const OpContext &op) {
  require(op[0].rank() >= 2, "the input has fewer than two axes");
  llvm::StringRef format = op.stringAttr("data_format", "NHWC");
  require(llvm::is_contained({"NHWC", "NCHW", "NDHWC", "NCDHW"}, format),
          "the data format is unknown");
  return format.starts_with("NC") ? 1 : op[0].rank() - 1;
}

/// A vector that broadcasts along the middle of three axes.
Expr perChannel(const Expr &vector, int64_t channels) {
  require(vector.shape() == Dims(channels),
          "an operand does not have one element for each channel");
  return reshape(vector, {1, channels, 1});
}

Expr flat(const Expr &x) { return reshape(x, {x.size()}); }

Expr overChannel(BinaryFn fn, const Expr &x) {
  return reduceAxes(fn, reduceAxes(fn, x, 0), 2);
}

/// The sum over all but the middle of three axes, in any order.
Expr channelSums(const Expr &x) { return reduceAxes(BinaryFn::Add, x, {0, 2}); }

Expr biasAdd(const OpContext &op) {
  Expr x = aroundAxes(op[0], channelAxis(op));
  return reshape(x + perChannel(op[1], x.dim(1)), op[0].shape());
}

Expr biasAddGrad(const OpContext &op) {
  return approximately(flat(channelSums(aroundAxes(op[0], channelAxis(op)))),
                       {});
}

struct Moments {
  Expr mean, variance;
};

Moments momentsOf(const Expr &x) {
  Expr share = x.constant(1) / x.constant(x.dim(0) * x.dim(2));
  Expr mean = channelSums(x) * share, centered = x - mean;
  return {mean, channelSums(centered * centered) * share};
}

/// The statistics to keep after a training step on `count` values a channel.
Moments runningMoments(const OpContext &op, const Moments &batch,
                       int64_t count) {
  Expr rate = batch.mean.constant(op.floatAttr("exponential_avg_factor", 1));
  Expr unbias = rate.constant(count) / std::max<int64_t>(count - 1, 1);
  if (rate.number(0) == 1)
    return {batch.mean, batch.variance * unbias};
  auto faded = [&](const Expr &old) {
    return (rate.constant(1) - rate) * perChannel(old, batch.mean.size());
  };
  return {faded(op[3]) + rate * batch.mean,
          faded(op[4]) + rate * unbias * batch.variance};
}

Tensors batchNorm(const OpContext &op) {
  require(op[0].rank() == 4 || op[0].rank() == 5,
          "the input has neither four nor five axes");
  for (size_t i = 1; i <= 4; ++i) {
    if (op[i].dtype() != DType::F32)
      stop(Stop::NoKernel, "the CPU kernel keeps its statistics in float32");
    require(op[i].rank() == 1, "a statistic is not a vector");
  }
  Expr x = convert(aroundAxes(op[0], channelAxis(op)), DType::F32);
  int64_t channels = x.dim(1);
  bool training = op.boolAttr("is_training", true);
  Moments used = training ? momentsOf(x)
                          : Moments{perChannel(op[3], channels),
                                    perChannel(op[4], channels)};
  Moments kept =
      training ? runningMoments(op, used, x.dim(0) * x.dim(2)) : used;
  Expr spread = used.variance + op.floatAttr("epsilon", 1e-4F);
  Expr y = (x - used.mean) *
               (apply(UnaryFn::Rsqrt, spread) * perChannel(op[1], channels)) +
           perChannel(op[2], channels);
  if (x.size() == 0)
    kept = {kept.mean.filled(NAN), kept.mean.filled(NAN)};
  // The kernel fills the reserve spaces only when it has trained.
  Expr unset = op.wrap(Tensor::scalar(DType::Bool, !training || x.size() == 0));
  return {reshape(convert(y, op[0].dtype()), op[0].shape()), flat(kept.mean),
          flat(kept.variance), flat(unspecifiedWhere(unset, used.mean)),
          flat(unspecifiedWhere(unset, used.variance))};
}

Tensors batchNormV3(const OpContext &op) {
  Tensors results = batchNorm(op);
  results.push_back(Tensor::scalar(DType::F32, 0));
  return results;
}

/// The least and the greatest value to be represented in each channel of `x`.
std::pair<Expr, Expr> rangeOf(const OpContext &op, const Expr &x, bool whole) {
  if (!op.boolAttr("range_given"))
    return {overChannel(BinaryFn::Min, x), overChannel(BinaryFn::Max, x)};
  require(whole, "the kernel takes no given range for each channel");
  require(op[1].rank() == 0 && op[2].rank() == 0, "a bound is not a scalar");
  requireAll(op[1] <= op[2], "the range is reversed");
  return {op[1], op[2]};
}

Expr requantize(const OpContext &op) {
  int64_t axis = op.intAttr("axis", -1), bits = op.intAttr("num_bits", 8);
  bool isSigned = op.boolAttr("signed_input", true);
  require(0 < bits && bits < (isSigned ? 62 : 63), "num_bits is out of range");
  require(axis == -1 || (0 <= axis && axis < op[0].rank()),
          "the axis is out of range");
  Expr x = axis < 0 ? aroundAxes(op[0], 0, 0) : aroundAxes(op[0], axis);
  auto [low, high] = rangeOf(op, x, axis < 0);
  int64_t levels = int64_t(1) << (bits - isSigned);
  Expr least = x.constant(isSigned ? op.boolAttr("narrow_range") - levels : 0);
  Expr most = x.constant(levels - 1);

  // The side that needs the smaller scale sets it, and the other is widened.
  auto scaleFor = [&](const Expr &level, const Expr &bound) {
    return select(level * bound > 0, level / bound,
                  limitsOf(x.dtype()).highest);
  };
  Expr fromLow = scaleFor(least, low), fromHigh = scaleFor(most, high);
  Expr lowSets = fromLow < fromHigh;
  Expr step = select(lowSets, low / least, high / most);
  Expr open = isNan(low) | isNan(high);
  if (op.boolAttr("range_given")) {
    low = select(lowSets, low, least * step);
    high = select(lowSets, most * step, high);
    x = maximum(minimum(x, high), low);
    open = isNan(x);
  }
  Expr scaled = x * select(lowSets, fromLow, fromHigh);
  Expr level = op.stringAttr("round_mode") == "HALF_UP"
                   ? apply(UnaryFn::Floor, scaled + 0.5)
                   : apply(UnaryFn::Rint, scaled);
  // Whether a minimum or maximum keeps a NaN depends on its position.
  return reshape(unspecifiedWhere(open, approximately(level * step, {})),
                 op[0].shape());
}

} // namespace

void assay::registerLayerOps(OpRegistry &ops) {
  ops.add("BiasAdd", kNumbers, biasAdd);
  ops.add("BiasAddV1", kNumbers, biasAdd);
  ops.add("BiasAddGrad", kNumbers, biasAddGrad);
  ops.add("FusedBatchNorm", DType::F32, batchNorm);
  ops.add("FusedBatchNormV3", kHalves | DType::F32, batchNormV3);
  ops.add("QuantizeAndDequantizeV2", kFloats - kHalves, requantize);
  ops.add("QuantizeAndDequantizeV4", kFloats - kHalves, requantize);
}
