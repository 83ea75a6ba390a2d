// Shape functions of the layers of neural networks.

#include "lib/transforms/shapes/ShapeFunctions.h"

using namespace mlir;

namespace assay::shapes {

static bool channelsComeFirst(ShapeQuery &q) {
  return q.stringAttr("data_format").starts_with("NC");
}

namespace {

/// A window that slides over a batch of images.
struct Window {
  explicit Window(ShapeQuery &q)
      : q(q), channel(channelsComeFirst(q) ? 1 : 3), row(channel == 1 ? 2 : 1),
        padding(q.stringAttr("padding")), strides(q.intsAttr("strides")),
        dilations(q.intsAttr("dilations")),
        margins(q.intsAttr("explicit_paddings")) {
    dilations.resize(4, 1);
    margins.resize(8, 0);
  }

  /// The number of places that a window of `extent` takes along an axis.
  Dim places(int64_t axis, Dim size, Dim extent) const {
    if (!q.require(strides.size() == 4 && strides[axis] > 0 &&
                   dilations[axis] > 0) ||
        !isKnown(size))
      return dynamic;
    if (padding == "SAME")
      return llvm::divideCeilSigned(size, strides[axis]);
    if (padding == "EXPLICIT")
      size = addDims(size, addDims(q.requireSize(margins[2 * axis]),
                                   q.requireSize(margins[2 * axis + 1])));
    if (extent < 1)
      return dynamic;
    Dim reach = addDims(multiplyDims(extent - 1, dilations[axis]), 1);
    // Kernels disagree about a window that does not fit.
    if (!isKnown(reach) || size < reach)
      return dynamic;
    return (size - reach) / strides[axis] + 1;
  }

  /// The first operand's dimensions after sliding a window over it.
  Dims slide(Dim height, Dim width) const {
    Dims dims = q.dims(0, 4);
    dims[row] = places(row, dims[row], height);
    dims[row + 1] = places(row + 1, dims[row + 1], width);
    return dims;
  }

  ShapeQuery &q;
  int64_t channel, row;
  StringRef padding;
  Dims strides, dilations, margins;
};

} // namespace

static void inferConv2D(ShapeQuery &q) {
  Window window(q);
  Dims filter = q.dims(1, 4);
  Dims dims = window.slide(filter[0], filter[1]);
  dims[window.channel] = filter[3];
  q.setDims(dims);
}

static void inferDepthwiseConv2D(ShapeQuery &q) {
  Window window(q);
  Dims filter = q.dims(1, 4);
  // The CPU kernel ignores dilations, which the op's definition does not.
  bool dilates = product(window.dilations) != 1;
  Dims dims = dilates ? window.slide(dynamic, dynamic)
                      : window.slide(filter[0], filter[1]);
  Dim &depth = dims[window.channel];
  depth = multiplyDims(q.requireEqual(depth, filter[2]), filter[3]);
  q.setDims(dims);
}

/// The first operand lists all four sizes, or only height and width.
static void inferConv2DBackpropInput(ShapeQuery &q) {
  Window window(q);
  Shape listed = q.listedShape(0);
  Dims dims(4, dynamic);
  if (listed.rank() == 4) {
    dims.assign(listed.dims());
  } else if (listed.rank() == 2) {
    dims[window.row] = listed[0];
    dims[window.row + 1] = listed[1];
    dims[window.channel] = q.shape(1)[2];
  }
  if (!isKnown(dims[0]))
    dims[0] = q.shape(2)[0];
  q.setDims(dims);
}

static void inferPool(ShapeQuery &q) {
  if (q.stringAttr("data_format") == "NCHW_VECT_C")
    return q.setShape(Shape::ofRank(5));
  Window window(q);
  Dims extent = q.intsAttr("ksize");
  if (!q.require(extent.size() == 4))
    return;
  if (extent[window.channel] == 1)
    return q.setDims(window.slide(extent[window.row], extent[window.row + 1]));
  // Pooling across channels leaves the image's size alone.
  Dims dims = q.dims(0, 4);
  dims[window.channel] =
      q.requireQuotient(dims[window.channel], extent[window.channel]);
  q.setDims(dims);
}

static Dim numChannels(ShapeQuery &q) {
  return q.shape(0)[channelsComeFirst(q) ? 1 : -1];
}

/// Gives the first result the first operand's shape, whose channels number as
/// many as the second operand's elements, and returns that number.
static Dim inferPerChannel(ShapeQuery &q) {
  Dim channels = q.requireEqual(numChannels(q), q.dims(1, 1)[0]);
  Dims dims(q.shape(0).dims());
  if (q.shape(0).hasRank() && q.require(dims.size() >= 2)) {
    dims[channelsComeFirst(q) ? 1 : dims.size() - 1] = channels;
    q.setDims(dims);
  }
  return channels;
}

/// The sixth result of FusedBatchNormV3 is the kernel's own scratch space.
static void inferFusedBatchNorm(ShapeQuery &q) {
  Dim channels = inferPerChannel(q);
  for (int64_t i : {1, 2, 3, 4})
    q.setDims(channels, i);
}

static void inferNonMaxSuppression(ShapeQuery &q) {
  q.setDims(q.boolAttr("pad_to_max_output_size") ? q.requireSize(q.scalar(2))
                                                 : dynamic);
  if (q.numResults() > 1)
    q.setShape(Shape::scalar(), 1);
}

static void inferSparseCrossEntropy(ShapeQuery &q) {
  Dims logits = q.dims(0, 2);
  logits[0] = q.requireEqual(logits[0], q.dims(1, 1)[0]);
  q.setDims(logits[0], 0);
  q.setDims(logits, 1);
}

static constexpr ShapeEntry entries[] = {
    {"Conv2D", inferConv2D},
    {"DepthwiseConv2dNative", inferDepthwiseConv2D},
    {"Conv2DBackpropInput", inferConv2DBackpropInput},
    {"AvgPool MaxPool", inferPool},
    {"BiasAdd BiasAddV1", [](ShapeQuery &q) { inferPerChannel(q); }},
    {"BiasAddGrad", [](ShapeQuery &q) { q.setDims(numChannels(q)); }},
    {"FusedBatchNorm FusedBatchNormV3", inferFusedBatchNorm},
    {"LogSoftmax QuantizeAndDequantizeV2 QuantizeAndDequantizeV4 Softmax",
     inferSameShape},
    {"NonMaxSuppressionV3 NonMaxSuppressionV4", inferNonMaxSuppression},
    {"SparseSoftmaxCrossEntropyWithLogits", inferSparseCrossEntropy},
};

ArrayRef<ShapeEntry> networkShapes() { return entries; }

} // namespace assay::shapes
