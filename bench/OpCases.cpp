#include "bench/OpCases.h"

#include "generators/Choices.h"

using namespace assay;
using enum DType;

namespace {

constexpr int64_t kSide = 1000, kAll = kSide * kSide;

/// Floats are in (0, 1), and integers in `1 .. 7`, where every op is defined.
Tensor data(Dims shape, DType type = F32) {
  static Choices choices(0);
  Tensor tensor = Tensor::zeros(type, shape);
  for (int64_t i = 0; i < tensor.size(); ++i)
    tensor.setNumber(i, isInexact(type) ? choices.between(1, 999) / 1000.0L
                                        : choices.between(type != Bool, 7) %
                                              (type == Bool ? 2 : 8));
  return tensor;
}

/// A permutation of `0 .. count - 1`.
Tensor shuffled(int64_t count) {
  auto values = llvm::to_vector(llvm::seq(count));
  Choices(0).shuffle(values);
  return Tensor::vector(I32, values);
}

Tensor one(int64_t value) { return Tensor::scalar(I32, value); }
Tensor real(double value) { return Tensor::scalar(F32, value); }
Tensor list(Dims values) { return Tensor::vector(I32, values); }
Tensor pairs(Dims values) {
  return Tensor::ofInts(I32, {int64_t(values.size() / 2), 2}, values);
}

/// Cases for the ops that cannot take square matrices alone.
class Cases : public llvm::StringMap<OpCase> {
public:
  Cases() {
    addValues();
    addShapes();
    addMovement();
    addReductions();
    addNetworks();
  }

private:
  void add(std::initializer_list<llvm::StringRef> names, const OpCase &call) {
    for (llvm::StringRef name : names)
      (*this)[name] = call;
  }
  void addValues();
  void addShapes();
  void addMovement();
  void addReductions();
  void addNetworks();

  Tensor x = data({kSide, kSide}), y = data({kSide, kSide});
  Tensor image = data({1, 256, 256, 16}), rows = shuffled(kSide);
};

void Cases::addValues() {
  add({"AddN", "IdentityN"}, {{x, y}});
  add({"Bitcast", "Cast"}, {{x}, "", {I32}});
  add({"ClipByValue"}, {{x, real(0.25), real(0.75)}});
  add({"Const"}, {{}, "value = dense<1.0> : tensor<1000x1000xf32>", {F32}});
  add({"Empty"}, {{list({kSide, kSide})}, "init = true", {F32}});
  add({"EnsureShape"}, {{x}, "shape = #tf_type.shape<*>"});
  add({"Fill"}, {{list({kSide, kSide}), real(1)}});
  add({"OneHot"}, {{rows, one(kSide), real(1), real(0)}});
  add({"Range"}, {{one(0), one(kAll), one(1)}});
  add({"Select", "SelectV2"}, {{data({kSide, kSide}, Bool), x, y}});
}

void Cases::addShapes() {
  Tensor shape = list({kSide, kSide});
  add({"BroadcastArgs", "BroadcastGradientArgs"}, {{shape, list({kSide, 1})}});
  add({"ConcatOffset"}, {{one(0), shape, shape}});
  add({"ExpandDims"}, {{x, one(0)}});
  add({"InvertPermutation"}, {{shuffled(kAll)}});
  add({"Reshape"}, {{x, list({-1})}});
  add({"Shape", "Size"}, {{x}, "", {I32}});
  add({"ShapeN"}, {{x, y}, "", {I32, I32}});
  add({"Where"}, {{data({kSide, kSide}, Bool)}});
}

void Cases::addMovement() {
  Tensor none = pairs({0, 0, 0, 0}), border = pairs({1, 1, 1, 1});
  Tensor column = rows.withShape({kSide, 1}), diagonal = data({kSide});
  Tensor batches = image.withShape({4, 128, 128, 16});
  add({"BatchToSpace"}, {{batches, none}, "block_size = 2"});
  add({"BatchToSpaceND"}, {{batches, list({2, 2}), none}});
  add({"SpaceToBatchND"}, {{image, list({2, 2}), none}});
  add({"DepthToSpace", "SpaceToDepth"}, {{image}, "block_size = 2"});
  add({"BroadcastTo"}, {{diagonal, list({kSide, kSide})}});
  add({"Concat"}, {{one(1), x, y}});
  add({"ConcatV2"}, {{x, y, one(1)}});
  add({"DynamicStitch"}, {{rows, x}, "", {F32}});
  add({"Gather"}, {{x, rows}});
  add({"GatherNd"}, {{x, column}});
  add({"GatherV2"}, {{x, rows, one(0)}});
  add({"MatrixBandPart"}, {{x, one(-1), one(0)}});
  add({"MatrixDiag"}, {{diagonal}});
  add({"MatrixDiagV3"}, {{diagonal, one(0), one(-1), one(-1), real(0)}});
  add({"MatrixSetDiag"}, {{x, diagonal}});
  add({"MatrixSetDiagV2", "MatrixSetDiagV3"}, {{x, diagonal, one(0)}});
  add({"MirrorPad"}, {{x, border}, R"(mode = "REFLECT")"});
  add({"Pack"}, {{x, y}});
  add({"Pad"}, {{x, border}});
  add({"PadV2"}, {{x, border, real(1)}});
  add({"ReverseV2"}, {{x, list({1})}});
  add({"ScatterNd"}, {{column, x, list({kSide, kSide})}});
  add({"TensorScatterUpdate"}, {{x, column, y}});
  add({"Slice"}, {{x, list({1, 1}), list({-1, -1})}});
  add({"Split"}, {{one(1), x}, "num_split = 2", {F32, F32}});
  add({"SplitV"}, {{x, list({400, -1}), one(1)}, "num_split = 2", {F32, F32}});
  add({"StridedSlice"},
      {{x, list({1, 1}), list({kSide, kSide}), list({1, 1})}});
  add({"Tile"}, {{data({100, 100}), list({10, 10})}});
  add({"Transpose"}, {{x, list({1, 0})}});
  add({"Unpack"},
      {{x.withShape({kSide, 2, kSide / 2})}, "axis = 1, num = 2", {F32, F32}});
}

void Cases::addReductions() {
  add({"All", "Any"}, {{data({kSide, kSide}, Bool), one(1)}});
  add({"Cumprod", "Cumsum", "Max", "Mean", "Min", "Prod", "Sum"},
      {{x, one(1)}});
  add({"ArgMax", "ArgMin"}, {{x, one(1)}, "", {I64}});
  add({"TopKV2"}, {{x, one(10)}});
  add({"UnsortedSegmentSum"}, {{x, data({kSide}, I32), one(8)}});
}

void Cases::addNetworks() {
  Tensor channels = data({16}), filter = data({3, 3, 16, 16});
  llvm::StringRef sliding = R"(strides = [1, 1, 1, 1], padding = "SAME")";
  add({"BatchMatMulV3"}, {{x, y}, "", {F32}});
  add({"Einsum"}, {{x, y}, R"(equation = "ij,jk->ik")"});
  add({"FFT"}, {{data({1024, 1024}, C64)}});
  add({"RFFT"}, {{data({1024, 1024}), list({1024})}, "", {C64}});
  add({"BiasAdd", "BiasAddV1"}, {{image, channels}});
  add({"AvgPool", "MaxPool"},
      {{image},
       R"(ksize = [1, 2, 2, 1], strides = [1, 2, 2, 1], padding = "VALID")"});
  add({"Conv2D"}, {{image, filter}, sliding});
  add({"Conv2DBackpropInput"}, {{list(image.shape()), filter, image}, sliding});
  add({"DepthwiseConv2dNative"}, {{image, data({3, 3, 16, 1})}, sliding});
  add({"FusedBatchNorm", "FusedBatchNormV3"},
      {{image, channels, channels, channels, channels}});
  add({"SparseSoftmaxCrossEntropyWithLogits"}, {{x, rows}});
  add({"NonMaxSuppressionV3", "NonMaxSuppressionV4"},
      {{x.withShape({kAll / 4, 4}), data({kAll / 4}), one(100), real(0.5),
        real(0)}});
  add({"QuantizeAndDequantizeV2", "QuantizeAndDequantizeV4"},
      {{x, real(0), real(1)}});
}

} // namespace

OpCase assay::largeCase(const OpInfo &op, size_t arity) {
  static const Cases cases;
  if (auto found = cases.find(op.name); found != cases.end())
    return found->second;
  DType type = op.types.contains(F32)   ? F32
               : op.types.contains(I32) ? I32
                                        : op.types.members().front();
  OpCase call;
  while (call.operands.size() < arity)
    call.operands.push_back(data({kSide, kSide}, type));
  return call;
}
