// Reductions, products and network layers, on values worked out by hand and on
// sizes that generated programs do not reach.

#include "generators/Values.h"
#include "lib/dialect/Dialects.h"
#include "mlir/AsmParser/AsmParser.h"
#include "oracles/domain/EnclosureDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/TensorIR.h"
#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

using namespace assay;
using enum DType;

namespace {

class CombiningOps : public testing::Test {
protected:
  Tensors run(Domain &domain, llvm::StringRef name,
              llvm::ArrayRef<Tensor> operands, const std::string &attrs = "",
              llvm::ArrayRef<DType> results = {}) {
    auto parsed = llvm::cast<mlir::DictionaryAttr>(
        mlir::parseAttribute("{" + attrs + "}", context.get()));
    return ReferenceEngine(domain).run(
        {name, operands, results, nullptr, parsed.getValue()});
  }
  /// The concrete results as text, which their enclosures must hold.
  std::string show(llvm::StringRef name, llvm::ArrayRef<Tensor> operands,
                   const std::string &attrs = "",
                   llvm::ArrayRef<DType> results = {}) {
    Tensors values = run(numbers, name, operands, attrs, results);
    EXPECT_TRUE(llvm::equal(run(sets, name, operands, attrs, results), values,
                            mayBeEqual));
    return llvm::join(
        llvm::map_range(values, [](const Tensor &x) { return toString(x); }),
        "; ");
  }
  std::optional<Stop> stopOf(llvm::StringRef name,
                             llvm::ArrayRef<Tensor> operands,
                             const std::string &attrs = "") {
    try {
      run(numbers, name, operands, attrs);
      return std::nullopt;
    } catch (const EvalError &error) {
      return error.kind;
    }
  }

  static Tensor of(DType type, Dims shape, llvm::ArrayRef<double> values) {
    Tensor tensor = Tensor::zeros(type, shape);
    for (auto [i, value] : llvm::enumerate(values))
      tensor.setNumber(int64_t(i), value);
    return tensor;
  }
  static Tensor one(int value) { return Tensor::scalar(I32, value); }
  static Tensor list(Dims values) { return Tensor::vector(I32, values); }

  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  ConcreteDomain numbers;
  EnclosureDomain sets;
  Choices choices{1};
  Tensor matrix = of(I32, {2, 3}, {1, 2, 3, 4, 5, 6});
  Tensor image = of(F32, {1, 2, 3, 1}, {1, 2, 3, 4, 5, 6});
};

TEST_F(CombiningOps, Reductions) {
  EXPECT_EQ(show("Sum", {matrix, one(-1)}, "keep_dims = true"),
            "int32[2,1] [6, 15]");
  EXPECT_EQ(show("Prod", {matrix, list({})}), "int32[2,3] [1, 2, 3, 4, 5, 6]");
  EXPECT_EQ(show("Mean", {of(I8, {2}, {127, 126}), one(0)}), "int8[] [126]");
  EXPECT_EQ(
      show("Cumsum", {matrix, one(1)}, "exclusive = true, reverse = true"),
      "int32[2,3] [5, 3, 0, 11, 6, 0]");
  EXPECT_EQ(show("UnsortedSegmentSum",
                 {matrix, of(I32, {2, 3}, {2, 0, -1, 2, 2, 0}), one(3)}),
            "int32[3] [8, 0, 10]");
  EXPECT_EQ(stopOf("Sum", {matrix, list({1, -1})}), Stop::RuntimeError);
}

TEST_F(CombiningOps, LongRowsAreCombinedWhole) {
  Tensor row = list(llvm::to_vector(llvm::seq<int64_t>(101)));
  EXPECT_EQ(show("Sum", {row, one(0)}), "int32[] [5050]");
  EXPECT_EQ(show("Max", {row, one(0)}), "int32[] [100]");
}

TEST_F(CombiningOps, TiesGoToTheFirstAndNanNeverWins) {
  Tensor row = of(F32, {5}, {NAN, 1, 7, 2, 7});
  EXPECT_EQ(show("ArgMax", {row, one(0)}, "", I64), "int64[] [2]");
  EXPECT_EQ(show("ArgMin", {row, one(0)}, "", I64), "int64[] [1]");
}

TEST_F(CombiningOps, RankingOfEnclosuresIsSureWhereValuesAreApart) {
  Tensor row = sets.approximately(of(F32, {5}, {3, 9, 1, 7, 5}), {4});
  EXPECT_EQ(run(sets, "TopKV2", {row, one(4)})[1].ints(), (Shape{1, 3, 4, 0}));
  Tensor close = sets.approximately(of(F32, {2}, {1, 1}), {4});
  EXPECT_FALSE(run(sets, "ArgMax", {close, one(0)}, "", I32)[0].isConcrete());
}

TEST_F(CombiningOps, Einsum) {
  Tensor square = of(I32, {2, 2}, {1, 2, 3, 4});
  EXPECT_EQ(show("Einsum", square, R"(equation = "ii->")"), "int32[] [5]");
  EXPECT_EQ(show("Einsum", matrix, R"(equation = "ij->ii")"),
            "int32[2,2] [6, 0, 0, 15]");
  EXPECT_EQ(show("Einsum", {square, matrix}, R"(equation = "ij,j...->...i")"),
            "int32[3,2] [9, 19, 12, 26, 15, 33]");
  EXPECT_EQ(stopOf("Einsum", matrix, R"(equation = "ii->i")"),
            Stop::RuntimeError);
}

TEST_F(CombiningOps, Windows) {
  std::string same = R"(strides = [1, 2, 2, 1], padding = "SAME")";
  Tensor filter = of(F32, {2, 2, 1, 1}, {1, 10, 100, 1000});
  EXPECT_EQ(show("Conv2D", {image, filter}, same),
            "float32[1,1,2,1] [5421.0, 603.0]");
  EXPECT_EQ(show("Conv2DBackpropInput",
                 {list({2, 3}), filter, of(F32, {1, 1, 2, 1}, {1, 2})}, same),
            "float32[1,2,3,1] [1.0, 10.0, 2.0, 100.0, 1000.0, 200.0]");
  EXPECT_EQ(show("AvgPool", image, same + ", ksize = [1, 2, 2, 1]"),
            "float32[1,1,2,1] [3.0, 4.5]");
}

TEST_F(CombiningOps, HugeAttributesCostNothing) {
  EXPECT_EQ(show("MaxPool", image,
                 R"(ksize = [1, 2000000000, 2000000000, 1],
                    strides = [1, 9, 9, 1], padding = "SAME")"),
            "float32[1,1,1,1] [6.0]");
  EXPECT_EQ(stopOf("Conv2D", {image, of(F32, {1, 1, 1, 1}, 1)},
                   R"(strides = [1, 1, 1, 1], padding = "EXPLICIT",
                      explicit_paddings = [0, 0, 2000000000, 0, 0, 0, 0, 0])"),
            Stop::Limit);
  EXPECT_EQ(
      stopOf("UnsortedSegmentSum", {matrix, list({0, 0}), one(INT32_MAX)}),
      Stop::Limit);
}

TEST_F(CombiningOps, ProductEnclosuresHoldTheProductAndLittleElse) {
  for (DType type : kInexact.members()) {
    Tensor x = drawTensor(choices, type, {2, 9, 20}, Flavor::Positive);
    Tensor y = drawTensor(choices, type, {2, 20, 7}, Flavor::Positive);
    Tensor bounds = sets.matmul(x, y), product = numbers.matmul(x, y);
    EXPECT_TRUE(mayBeEqual(bounds, product));
    EXPECT_TRUE(mayBeEqual(bounds, numbers.Domain::matmul(x, y)));
    EXPECT_FALSE(mayBeEqual(bounds, numbers.binary(BinaryFn::Mul, product,
                                                   Tensor::scalar(type, 1.5))));
  }
}

TEST_F(CombiningOps, ProductEnclosuresHoldWhatCancellationLoses) {
  Tensor bounds = sets.matmul(of(F32, {1, 1, 3}, {1e8, 1, -1e8}),
                              of(F32, {1, 3, 1}, {1, 1, 1}));
  EXPECT_TRUE(setsOf(bounds)[0].contains(0));
  EXPECT_TRUE(setsOf(bounds)[0].contains(1));
}

TEST_F(CombiningOps, TransformingTwiceReversesAndScales) {
  for (int64_t n : {5, 17, 48, 360}) {
    Tensor x = drawTensor(choices, C128, {n}, Flavor::Tame);
    Tensor twice = run(numbers, "FFT", run(numbers, "FFT", x))[0];
    for (int64_t i = 0; i < n; ++i)
      EXPECT_NEAR(twice.number(i), n * x.number((n - i) % n), 1e-8);
  }
}

TEST_F(CombiningOps, VectorFunctionsStayInTheirEnclosures) {
  using enum UnaryFn;
  constexpr int64_t kCount = 4093;
  Tensor bits = Tensor::allocate(U32, {kCount});
  for (uint32_t i = 0; i < kCount; ++i)
    bits.data<uint32_t>()[i] = i * (UINT32_MAX / kCount);
  Tensor x = numbers.concat({numbers.bitcast(bits, F32, {kCount}),
                             of(F32, {2}, {INFINITY, -INFINITY})},
                            0);
  FlushDenormals flush;
  for (UnaryFn fn : {Floor, Ceil, Rint, Trunc, Log1p, Sin, Cos, Tanh}) {
    EXPECT_TRUE(mayBeEqual(sets.unary(fn, x), numbers.unary(fn, x))) << int(fn);
    EXPECT_EQ(toString(numbers.unary(fn, Tensor::scalar(F32, -0.0))),
              fn == Cos ? "float32[] [1.0]" : "float32[] [-0.0]");
  }
}

} // namespace
