// Recipes for the layers of neural networks.

#include "generators/recipes/Drawing.h"

using namespace assay;

namespace {

/// Draws `data_format`, and gives the axis of the channels.
int64_t drawChannelAxis(ProgramBuilder &b, DrawnAttrs &attrs, const Node &x,
                        bool volume = false) {
  bool early = x.rank() > 2 && b.choices.percent(40);
  if (volume)
    attrs.text("data_format", early ? "NCDHW" : "NDHWC");
  else if (early || b.choices.percent(50))
    attrs.text("data_format", early ? "NCHW" : "NHWC");
  return early ? 1 : x.rank() - 1;
}

Node *perChannel(ProgramBuilder &b, DType type, const Node &x, int64_t axis) {
  return operandFor(b, type, x, [&](Dims shape) { return Shape{shape[axis]}; });
}

void bias(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 2);
  DrawnAttrs attrs(b);
  int64_t axis =
      op.name == "BiasAddV1" ? x->rank() - 1 : drawChannelAxis(b, attrs, *x);
  if (op.name == "BiasAddGrad")
    b.emit(op.name, x, attrs);
  else
    b.emit(op.name, {x, perChannel(b, x->dtype(), *x, axis)}, attrs);
}

/// A value of four axes, with more room for windows than `drawShape` leaves.
Node *image(ProgramBuilder &b, const OpInfo &op) {
  bool fits = b.focus && b.focus->rank() == 4;
  if (fits || b.choices.percent(35))
    return b.operand(op.types, 4, 4);
  Shape shape = {b.choices.between(1, 2), b.choices.between(1, 5),
                 b.choices.between(1, 5), b.choices.between(1, 4)};
  Lanes<Shape> shapes = perLane([&](unsigned) { return shape; });
  for (int64_t axis : {0, 1, 2})
    if (b.choices.percent(b.style.varySize))
      for (Shape &other : llvm::drop_begin(shapes))
        other[axis] = b.choices.between(1, axis == 0 ? 2 : 5);
  bool follows = b.focus && op.types.contains(b.focus->dtype());
  return b.operand(follows ? b.focus->dtype() : b.drawType(op.types), shapes);
}

/// A window that mostly fits the image in every lane. Lists are by axis.
struct Window {
  Window(ProgramBuilder &b, const Node &x, llvm::StringRef op);

  void describe(DrawnAttrs &attrs) const {
    attrs.ints("strides", strides);
    attrs.text("padding", padding);
    if (padding == "EXPLICIT")
      attrs.ints("explicit_paddings", pads);
    if (!llvm::all_equal(dilations))
      attrs.ints("dilations", dilations);
  }
  int64_t places(int64_t axis, int64_t size) const {
    int64_t room = padding == "SAME" ? size - 1
                                     : size + pads[2 * axis] +
                                           pads[2 * axis + 1] - taps[axis];
    return std::max<int64_t>((room + strides[axis]) / strides[axis], 0);
  }

  llvm::StringRef padding;
  Shape taps = {1, 1, 1, 1}, strides = taps, dilations = taps;
  Shape pads = Shape(8, 0);
};

Window::Window(ProgramBuilder &b, const Node &x, llvm::StringRef op)
    : padding(op != "AvgPool" && b.choices.percent(25)
                  ? "EXPLICIT"
                  : b.choices.oneOf({"VALID", "SAME"})) {
  for (int64_t axis : {1, 2}) {
    strides[axis] = b.choices.oneOf({1, 1, 2, 3});
    if (op == "Conv2D" && b.choices.percent(25))
      dilations[axis] = b.choices.between(2, 3);
    int64_t most = 3;
    if (padding != "SAME" && !b.choices.percent(5))
      most = std::clamp<int64_t>((leastSize(x, axis) - 1) / dilations[axis] + 1,
                                 1, 4);
    taps[axis] = b.choices.between(1, most);
    for (int64_t end = 0; end < 2 && padding == "EXPLICIT"; ++end)
      pads[2 * axis + end] =
          b.choices.between(0, op == "MaxPool" ? taps[axis] - 1 : 2);
  }
  if (op == "DepthwiseConv2dNative")
    strides[2] = strides[1];
}

void pool(ProgramBuilder &b, const OpInfo &op) {
  Node *x = image(b, op);
  Window window(b, *x, op.name);
  if (op.name == "MaxPool" && window.padding != "EXPLICIT" &&
      b.choices.percent(12))
    window.taps = window.strides = {
        1, 1, 1, b.choices.oneOf<int64_t>({2, x->shape()[3]})};
  DrawnAttrs attrs(b);
  window.describe(attrs);
  attrs.ints("ksize", window.taps);
  b.emit(op.name, x, attrs);
}

void convolution(ProgramBuilder &b, const OpInfo &op) {
  Node *x = image(b, op);
  Window window(b, *x, op.name);
  DrawnAttrs attrs(b);
  window.describe(attrs);
  int64_t outputs = b.choices.between(!b.choices.percent(3), 3), groups = 1;
  if (op.name == "Conv2D" && x->isFixed(3) && b.choices.percent(25))
    groups = x->shape()[3] % 2 ? x->shape()[3] : 2;
  Node *filter = operandFor(b, x->dtype(), *x, [&](Dims shape) {
    return Shape{window.taps[1], window.taps[2], shape[3] / groups,
                 outputs * groups};
  });
  if (op.name != "Conv2DBackpropInput") {
    b.emit(op.name, {x, filter}, attrs);
    return;
  }
  Node *gradient = operandFor(b, x->dtype(), *x, [&](Dims shape) {
    return Shape{shape[0], window.places(1, shape[1]),
                 window.places(2, shape[2]), outputs};
  });
  Lanes<Shape> sizes = x->shapes();
  if (b.choices.percent(25))
    for (Shape &shape : sizes)
      shape = {shape[1], shape[2]};
  b.emit(op.name, {b.givenInts(DType::I32, sizes), filter, gradient}, attrs);
}

/// Small positive numbers, equal in lanes of equal shape.
Node *positive(ProgramBuilder &b, DType type, const Lanes<Shape> &shapes) {
  uint64_t seed = b.choices.below(1 << 16);
  return b.given(perLane([&](unsigned lane) {
    Choices choices(seed);
    return drawTensor(choices, type, shapes[lane], Flavor::Positive);
  }));
}

void batchNorm(ProgramBuilder &b, const OpInfo &op) {
  bool volume = op.name == "FusedBatchNormV3" && b.choices.percent(20);
  Node *x = volume ? b.operand(op.types, 5, 5) : image(b, op);
  DrawnAttrs attrs(b);
  int64_t axis = drawChannelAxis(b, attrs, *x, volume);
  bool training = attrs.flag("is_training", 55, true);
  bool readsMoments = !training;
  if (b.choices.percent(50))
    attrs.set("epsilon",
              b.ir.getF32FloatAttr(b.choices.oneOf({1e-3F, 0.5F, 1e-7F})));
  if (b.choices.percent(30)) {
    attrs.set("exponential_avg_factor",
              b.ir.getF32FloatAttr(b.choices.oneOf({0.25F, 0.9F, 0.0F})));
    readsMoments = true;
  }
  auto statistic = [&] { return perChannel(b, DType::F32, *x, axis); };
  Node *scale = statistic(), *offset = statistic();
  Node *mean = readsMoments || b.choices.percent(50)
                   ? statistic()
                   : b.operandOfShape(DType::F32, {0});
  Node *variance = b.choices.percent(70)
                       ? positive(b, DType::F32, mean->shapes())
                       : b.operand(DType::F32, mean->shapes());
  auto results = b.emit(op.name, {x, scale, offset, mean, variance}, attrs);
  // Unless the kernel has trained, its reserve spaces hold stale memory.
  bool empty =
      llvm::any_of(x->lanes, [](const Tensor &t) { return !t.size(); });
  if (!results.empty() && (!training || empty))
    b.withhold(results.size() - 3);
}

void crossEntropy(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 2, 2);
  Node *labels = indicesBelow(
      b, perLane([&](unsigned lane) { return Shape{x->shape(lane)[0]}; }), 0,
      [&](unsigned lane) { return x->shape(lane)[1]; });
  b.emit(op.name, {x, labels});
}

void suppression(ProgramBuilder &b, const OpInfo &op) {
  Node *scores = b.operand(op.types, 1, 1);
  DType type = scores->dtype();
  Lanes<Shape> shapes = scores->shapes();
  for (Shape &shape : shapes)
    shape.push_back(4);
  Node *boxes = b.choices.percent(20) ? b.operand(type, shapes)
                                      : positive(b, type, shapes);
  Node *limit = b.givenInt(DType::I32, b.choices.between(0, 5));
  DType thresholds = b.choices.oneOf({type, DType::F32});
  auto threshold = [&](std::initializer_list<double> options) {
    return b.given(Tensor::scalar(thresholds, b.choices.oneOf(options)));
  };
  DrawnAttrs attrs(b);
  if (op.name == "NonMaxSuppressionV4")
    attrs.flag("pad_to_max_output_size", 50);
  b.emit(op.name,
         {boxes, scores, limit, threshold({0.5, 0.1, 0, 1}),
          threshold({0, -HUGE_VAL, 2})},
         attrs);
}

void requantize(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  DrawnAttrs attrs(b);
  attrs.flag("signed_input", 35, true);
  attrs.flag("narrow_range", 30);
  bool given = attrs.flag("range_given", 50);
  if (b.choices.percent(50))
    attrs.text("round_mode", b.choices.oneOf({"HALF_UP", "HALF_TO_EVEN"}));
  if (b.choices.percent(50))
    attrs.set("num_bits",
              b.ir.getI64IntegerAttr(b.choices.oneOf({4, 2, 16, 1, 32})));
  if (b.choices.percent(given ? 3 : 60))
    attrs.set("axis",
              b.ir.getI64IntegerAttr(b.choices.between(-1, x->rank() - 1)));
  auto bound = [&](std::initializer_list<double> usual) {
    return b.choices.percent(20)
               ? b.operandOfShape(x->dtype(), {})
               : b.given(Tensor::scalar(x->dtype(), b.choices.oneOf(usual)));
  };
  b.emit(op.name, {x, bound({-1, 0, -6, 0.25}), bound({1, 6, 0.3, 127})},
         attrs);
}

} // namespace

void assay::addNetworkRecipes(Recipes &recipes) {
  recipes.add({"BiasAdd", "BiasAddGrad", "BiasAddV1"}, bias);
  recipes.add({"AvgPool", "MaxPool"}, pool);
  recipes.add({"Conv2D", "Conv2DBackpropInput", "DepthwiseConv2dNative"},
              convolution);
  recipes.add({"FusedBatchNorm", "FusedBatchNormV3"}, batchNorm);
  recipes.add({"SparseSoftmaxCrossEntropyWithLogits"}, crossEntropy);
  recipes.add({"NonMaxSuppressionV3", "NonMaxSuppressionV4"}, suppression);
  recipes.add({"QuantizeAndDequantizeV2", "QuantizeAndDequantizeV4"},
              requantize);
}
