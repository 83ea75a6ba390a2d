// Convolution and pooling: windows that slide over `[batch, y, x, channel]`.

#include "oracles/semantics/Combining.h"
#include "oracles/semantics/OpRegistry.h"

using namespace assay;

namespace {

/// The kernels hold sizes and steps in 32 bits.
bool fitsKernel(int64_t value, int64_t least) {
  return least <= value && value <= INT32_MAX;
}

Shape perAxis(const OpContext &op, llvm::StringRef name, Dims byDefault = {}) {
  Shape values = op.intsAttr(name, byDefault);
  require(values.size() == 4 && values[0] == 1 &&
              llvm::all_of(values, [](int64_t n) { return fitsKernel(n, 1); }),
          name + " needs four positive numbers, and 1 for the batch");
  return values;
}

Shape spatial(const OpContext &op, llvm::StringRef name, Dims byDefault = {}) {
  Shape values = perAxis(op, name, byDefault);
  require(values[3] == 1, name + " needs 1 for the channels");
  return values;
}

/// How a window slides along one axis of an image.
struct Slide {
  int64_t size, taps, stride, dilation;
  int64_t before = 0, after = 0, places = 0;

  /// Outside `0 .. size - 1` in the padding.
  int64_t source(int64_t place, int64_t tap) const {
    return place * stride + tap * dilation - before;
  }
  bool holds(int64_t position) const {
    return 0 <= position && position < size;
  }
  /// The positions in the image under an undilated window.
  auto covered(int64_t place) const {
    return llvm::seq(std::clamp<int64_t>(source(place, 0), 0, size),
                     std::clamp<int64_t>(source(place, taps), 0, size));
  }
};

Slide slideAlong(const OpContext &op, int64_t axis, Slide slide) {
  require(fitsKernel(slide.size, 0) && fitsKernel(slide.taps, 0),
          "the image or the window is too large");
  llvm::StringRef padding = op.stringAttr("padding");
  Shape pads = op.intsAttr("explicit_paddings");
  int64_t span = (slide.taps - 1) * slide.dilation + 1;
  if (padding == "EXPLICIT") {
    require(
        pads.size() == 8 &&
            llvm::all_of(pads, [](int64_t n) { return fitsKernel(n, 0); }) &&
            pads[0] + pads[1] + pads[6] + pads[7] == 0,
        "explicit_paddings needs four pairs that pad only the image");
    slide.before = pads[2 * axis];
    slide.after = pads[2 * axis + 1];
  } else {
    require(padding == "SAME" || padding == "VALID", "the padding is unknown");
    require(pads.empty(), "explicit_paddings needs EXPLICIT padding");
  }
  int64_t room = slide.size + slide.before + slide.after - span;
  slide.places = padding == "SAME"
                     ? llvm::divideCeilSigned(slide.size, slide.stride)
                     : (room + slide.stride) / slide.stride;
  require(slide.places >= 0, "the window is larger than the image");
  if (padding == "SAME")
    slide.before =
        std::max<int64_t>((slide.places - 1) * slide.stride - room, 0) / 2;
  return slide;
}

struct Windows {
  Windows(const OpContext &op, Dims image, Dims taps, Dims strides,
          Dims dilations = {1, 1, 1, 1})
      : batch(image[0]),
        y(slideAlong(op, 1, {image[1], taps[0], strides[1], dilations[1]})),
        x(slideAlong(op, 2, {image[2], taps[1], strides[2], dilations[2]})) {}

  Shape resultShape(int64_t depth) const {
    return {batch, y.places, x.places, depth};
  }
  int64_t count() const { return elementCount(resultShape(1)); }
  int64_t pixel(int64_t image, int64_t row, int64_t column) const {
    return (image * y.size + row) * x.size + column;
  }
  template <typename Visit>
  void forEach(Visit visit) const {
    limitIndices(count());
    for (int64_t image = 0; image < batch; ++image)
      for (int64_t down = 0; down < y.places; ++down)
        for (int64_t across = 0; across < x.places; ++across)
          visit(image, down, across);
  }
  /// The pixel under each tap of each window; -1 in the padding.
  std::vector<int64_t> tappedPixels() const;
  /// The pixels of the image in each window.
  Groups coveredPixels() const;

  int64_t batch;
  Slide y, x;
};

std::vector<int64_t> Windows::tappedPixels() const {
  int64_t total = elementCount({count(), y.taps, x.taps});
  limitIndices(total);
  std::vector<int64_t> pixels;
  pixels.reserve(total);
  forEach([&](int64_t image, int64_t down, int64_t across) {
    for (int64_t i = 0; i < y.taps; ++i) {
      for (int64_t j = 0; j < x.taps; ++j) {
        int64_t row = y.source(down, i), column = x.source(across, j);
        pixels.push_back(
            y.holds(row) && x.holds(column) ? pixel(image, row, column) : -1);
      }
    }
  });
  return pixels;
}

Groups Windows::coveredPixels() const {
  Groups groups;
  forEach([&](int64_t image, int64_t down, int64_t across) {
    for (int64_t row : y.covered(down))
      for (int64_t column : x.covered(across))
        groups.add(pixel(image, row, column));
    groups.endGroup();
  });
  return groups;
}

void requireImages(const OpContext &op, llvm::ArrayRef<Tensor> images) {
  if (op.stringAttr("data_format", "NHWC") != "NHWC")
    stop(Stop::NoKernel, "the CPU kernel takes only NHWC");
  for (const Tensor &image : images)
    require(image.rank() == 4, "an operand does not have four axes");
  requireOneType(images);
}

void requireUndilated(const OpContext &op) {
  if (!llvm::all_of(op.intsAttr("dilations"), [](int64_t n) { return n == 1; }))
    stop(Stop::NoKernel, "the CPU kernel takes no dilations");
}

/// What each window holds, as `[windows, taps, groups, channels of a group]`.
Expr patchesOf(const Expr &input, const Windows &windows, int64_t groups) {
  int64_t depth = input.dim(3), pixels = input.size() / depth;
  // The padding is one more pixel. Its zeros are multiplied like any others.
  Expr padded = concat(input.domain(),
                       {reshape(input, {pixels, depth}),
                        broadcast(input.constant(0), {1, depth})},
                       0);
  std::vector<int64_t> starts = windows.tappedPixels();
  for (int64_t &start : starts)
    start = (start < 0 ? pixels : start) * depth;
  int64_t taps = windows.y.taps * windows.x.taps;
  return gather(padded, {windows.count(), taps, groups, depth / groups},
                starts);
}

Expr conv2D(const OpContext &op) {
  Expr input = op[0], filter = op[1];
  requireImages(op, {input, filter});
  Windows windows(op, input.shape(), filter.shape(), spatial(op, "strides"),
                  spatial(op, "dilations", {1, 1, 1, 1}));
  require(filter.dim(2) > 0 && input.dim(3) % filter.dim(2) == 0,
          "the filter's depth does not divide that of the input");
  Shape shape = windows.resultShape(filter.dim(3));
  if (elementCount(shape) == 0 || input.size() == 0)
    return broadcast(input.constant(0), shape);
  require(filter.size() > 0, "the filter is empty");
  int64_t groups = input.dim(3) / filter.dim(2);
  require(filter.dim(3) % groups == 0, "the groups do not divide the outputs");
  // Each group of input channels makes its own group of outputs.
  int64_t terms = filter.size() / filter.dim(3);
  Expr patches = permute(patchesOf(input, windows, groups), {2, 0, 1, 3});
  Expr weights = reshape(filter, {terms, groups, filter.dim(3) / groups});
  Expr sums = matmul(reshape(patches, {groups, windows.count(), terms}),
                     permute(weights, {1, 0, 2}));
  return reshape(permute(sums, {1, 0, 2}), shape);
}

Expr depthwiseConv2D(const OpContext &op) {
  Expr input = op[0], filter = op[1];
  requireImages(op, {input, filter});
  requireUndilated(op);
  Shape strides = spatial(op, "strides");
  require(strides[1] == strides[2], "the two strides differ");
  require(input.dim(3) == filter.dim(2), "the depths differ");
  Windows windows(op, input.shape(), filter.shape(), strides);
  Shape shape = windows.resultShape(elementCount(filter.shape().take_back(2)));
  if (elementCount(shape) == 0)
    return broadcast(input.constant(0), shape);
  if (filter.size() == 0)
    stop(Stop::Undefined, "the filter is empty");
  Expr products =
      patchesOf(input, windows, input.dim(3)) * aroundAxes(filter, 2);
  return reshape(approximately(reduceAxes(BinaryFn::Add, products, 1), {}),
                 shape);
}

Expr conv2DBackpropInput(const OpContext &op) {
  Expr filter = op[1], gradient = op[2];
  requireImages(op, {filter, gradient});
  requireUndilated(op);
  require(op[0].rank() == 1, "the sizes are not a vector");
  Shape shape = op[0].ints();
  int64_t depth = filter.dim(2), outputs = filter.dim(3);
  if (shape.size() == 2)
    shape = {gradient.dim(0), shape[0], shape[1], depth};
  require(shape.size() == 4, "there are neither two nor four sizes");
  require(depth > 0 && shape[3] == depth, "the depths differ");
  Windows windows(op, shape, filter.shape(), spatial(op, "strides"));
  require(gradient.shape() == Dims(windows.resultShape(outputs)),
          "the gradient does not have the shape of the convolution");
  if (elementCount(shape) == 0 || gradient.size() == 0 || filter.size() == 0)
    return broadcast(filter.constant(0), shape);
  // Each window hands each of its taps a share, and each pixel sums its own.
  Expr shares = matmul(
      reshape(gradient, {windows.count(), outputs}),
      permute(reshape(filter, {filter.size() / outputs, outputs}), {1, 0}));
  Groups ofPixel =
      Groups::byOwner(windows.tappedPixels(), elementCount(shape) / depth);
  return reshape(reduceGroups(BinaryFn::Add,
                              reshape(shares, {shares.size() / depth, depth}),
                              ofPixel),
                 shape);
}

Windows poolingWindows(const OpContext &op) {
  requireImages(op, op[0]);
  Shape size = perAxis(op, "ksize");
  Windows windows(op, op[0].shape(), {size[1], size[2]},
                  perAxis(op, "strides"));
  for (const Slide &slide : {windows.y, windows.x})
    require(std::max(slide.before, slide.after) < slide.taps,
            "the padding is as wide as the window");
  return windows;
}

Expr pixelsOf(const Expr &image) {
  return reshape(image,
                 {elementCount(image.shape().drop_back()), image.dim(3)});
}

Expr averagePool(const OpContext &op) {
  Windows windows = poolingWindows(op);
  require(perAxis(op, "ksize")[3] == 1, "the window spans channels");
  Shape shape = windows.resultShape(op[0].dim(3));
  if (elementCount(shape) == 0)
    return broadcast(op[0].constant(0), shape);
  Groups groups = windows.coveredPixels();
  Expr pixels = pixelsOf(op[0]);
  // The kernel counts in the element type, with its rounding.
  Expr ones = broadcast(pixels.constant(1), {pixels.dim(0), 1});
  return reshape(reduceGroups(BinaryFn::Add, pixels, groups) /
                     reduceGroups(BinaryFn::Add, ones, groups),
                 shape);
}

/// Whether a NaN wins depends on its position.
Expr openIfNan(const Expr &maxima) {
  return isFloat(maxima.dtype()) ? unspecifiedWhere(isNan(maxima), maxima)
                                 : maxima;
}

Expr maxPoolChannels(const OpContext &op, const Windows &windows, int64_t run) {
  Shape shape(op[0].shape());
  require(windows.y.taps == 1 && windows.x.taps == 1,
          "the window spans both pixels and channels");
  require(shape[3] % run == 0 && perAxis(op, "strides")[3] == run &&
              op.stringAttr("padding") != "EXPLICIT",
          "the windows do not tile the channels");
  if (Dims(windows.resultShape(shape[3])) != op[0].shape())
    stop(Stop::Undefined, "the kernel ignores the strides of the image");
  shape[3] /= run;
  Expr runs = reshape(op[0], {op[0].size() / run, run});
  return reshape(openIfNan(reduceLastAxis(BinaryFn::Max, runs)), shape);
}

Expr maxPool(const OpContext &op) {
  Windows windows = poolingWindows(op);
  if (int64_t run = perAxis(op, "ksize")[3]; run > 1)
    return maxPoolChannels(op, windows, run);
  Shape shape = windows.resultShape(op[0].dim(3));
  if (elementCount(shape) == 0)
    return broadcast(op[0].constant(0), shape);
  Expr maxima =
      reduceGroups(BinaryFn::Max, pixelsOf(op[0]), windows.coveredPixels());
  // The kernel starts from the lowest finite number.
  return reshape(openIfNan(maximum(maxima, limitsOf(maxima.dtype()).lowest)),
                 shape);
}

} // namespace

void assay::registerWindowOps(OpRegistry &ops) {
  ops.add("AvgPool", kFloats, averagePool);
  ops.add("MaxPool", kFloats | kSigned | DType::U8 | DType::U16, maxPool);
  ops.add("Conv2D", kFloats | DType::I32, conv2D);
  ops.add("Conv2DBackpropInput", kFloats | DType::I32, conv2DBackpropInput, 1);
  ops.add("DepthwiseConv2dNative", kFloats, depthwiseConv2D);
}
