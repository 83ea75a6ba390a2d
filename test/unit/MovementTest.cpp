// The shape and movement ops, the primitives under them, and their recipes.

#include "generators/ShapeArithmetic.h"
#include "lib/dialect/Dialects.h"
#include "mlir/AsmParser/AsmParser.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/TensorIR.h"

#include <gtest/gtest.h>

using namespace assay;
using enum DType;

namespace {

Tensor one(int64_t value) { return Tensor::scalar(I32, value); }
Tensor list(Dims values) { return Tensor::vector(I32, values); }
Tensor ints(Dims shape, Dims values) {
  return Tensor::ofInts(I32, shape, values);
}
/// 0, 1, 2... in this shape.
Tensor counting(Dims shape) {
  return ints(shape, llvm::to_vector(llvm::seq(elementCount(shape))));
}

class Movement : public testing::Test {
protected:
  /// The results as `shape:elements`, or why there are none.
  std::string run(llvm::StringRef name, llvm::ArrayRef<Tensor> operands,
                  llvm::StringRef attrs = "", size_t results = 1) {
    auto dictionary = llvm::cast<mlir::DictionaryAttr>(
        mlir::parseAttribute(("{" + attrs + "}").str(), context.get()));
    llvm::SmallVector<DType> types(results, I32);
    std::string text;
    try {
      for (const Tensor &result :
           engine.run({name, operands, types, nullptr, dictionary.getValue()}))
        text += toString(result.shape()) + ":" + toString(result.ints());
    } catch (const EvalError &error) {
      return error.kind == Stop::RuntimeError ? "error"
             : error.kind == Stop::Undefined  ? "undefined"
             : error.kind == Stop::Limit      ? "limit"
                                              : error.message;
    }
    return text;
  }

  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  ConcreteDomain numbers;
  ReferenceEngine engine{numbers};
  Tensor x = counting({2, 3});
};

} // namespace

TEST_F(Movement, ReshapeInfersOneSize) {
  EXPECT_EQ(run("Reshape", {x, list({-1, 2})}), "[3,2]:[0,1,2,3,4,5]");
  EXPECT_EQ(run("Reshape", {counting({0, 6}), list({0, 2, -1})}), "[0,2,3]:[]");
  EXPECT_EQ(run("Reshape", {x, list({-1, 4})}), "error");
  EXPECT_EQ(run("Reshape", {x, list({-1, -1})}), "error");
}

TEST_F(Movement, GradientAxesOfEqualShapesAreEmpty) {
  EXPECT_EQ(run("BroadcastGradientArgs", {list({1, 2}), list({1, 2})}),
            "[0]:[][0]:[]");
  EXPECT_EQ(run("BroadcastGradientArgs", {list({1, 3, 2}), list({2})}),
            "[1]:[0][2]:[0,1]");
}

TEST_F(Movement, JoinsAndSplits) {
  EXPECT_EQ(run("ConcatV2", {x, ints({2, 1}, {7, 8}), one(-1)}),
            "[2,4]:[0,1,2,7,3,4,5,8]");
  EXPECT_EQ(run("Pack", {list({1, 2}), list({3, 4})}, "axis = -1"),
            "[2,2]:[1,3,2,4]");
  EXPECT_EQ(run("SplitV", {x, list({-1, 1}), one(1)}, "", 2),
            "[2,2]:[0,1,3,4][2,1]:[2,5]");
  EXPECT_EQ(run("Split", {one(1), x}, "", 2), "error");
}

TEST_F(Movement, StridedSliceHeedsItsMasks) {
  // x[..., None, ::-2]
  EXPECT_EQ(run("StridedSlice",
                {x, list({0, 0, 0}), list({0, 0, 0}), list({1, 1, -2})},
                "ellipsis_mask = 1, new_axis_mask = 2, begin_mask = 4, "
                "end_mask = 4"),
            "[2,1,2]:[2,0,5,3]");
  // A single index is used even where the mask leaves the beginning open.
  EXPECT_EQ(run("StridedSlice", {x, list({-1}), list({0}), list({1})},
                "shrink_axis_mask = 1, begin_mask = 1"),
            "[3]:[3,4,5]");
  EXPECT_EQ(run("StridedSlice", {x, list({0}), list({1}), list({0})}), "error");
}

TEST_F(Movement, Pads) {
  Tensor row = list({1, 2, 3}), paddings = ints({1, 2}, {2, 1});
  EXPECT_EQ(run("PadV2", {row, paddings, one(9)}), "[6]:[9,9,1,2,3,9]");
  EXPECT_EQ(run("MirrorPad", {row, paddings}, R"(mode = "REFLECT")"),
            "[6]:[3,2,1,2,3,2]");
  EXPECT_EQ(run("MirrorPad", {row, paddings}, R"(mode = "SYMMETRIC")"),
            "[6]:[2,1,1,2,3,3]");
  EXPECT_EQ(run("Pad", {row, ints({1, 2}, {0, INT32_MAX})}), "limit");
}

TEST_F(Movement, MovesBlocks) {
  Tensor margins = ints({1, 2}, {1, 0});
  EXPECT_EQ(run("SpaceToBatchND", {ints({1, 3}, {1, 2, 3}), list(2), margins}),
            "[2,2]:[0,2,1,3]");
  EXPECT_EQ(
      run("BatchToSpaceND", {ints({2, 2}, {0, 2, 1, 3}), list(2), margins}),
      "[1,3]:[1,2,3]");
  EXPECT_EQ(run("DepthToSpace", {counting({1, 1, 2, 4})}, "block_size = 2"),
            "[1,2,4,1]:[0,1,4,5,2,3,6,7]");
}

TEST_F(Movement, ReadsAndWritesAtIndices) {
  EXPECT_EQ(run("GatherV2", {x, list({2, 0}), one(1)}, "batch_dims = 1"),
            "[2]:[2,3]");
  Tensor stray = ints({2, 2}, {1, 1, 0, 3}), twice = ints({2, 1}, {1, 1});
  EXPECT_EQ(run("GatherNd", {x, stray}), "error");
  EXPECT_EQ(run("GatherNd", {x, stray}, R"(bad_indices_policy = "IGNORE")"),
            "[2]:[4,0]");
  EXPECT_EQ(run("ScatterNd", {twice, list({5, 6}), list({3})}), "[3]:[0,11,0]");
  EXPECT_EQ(run("TensorScatterUpdate", {list({1, 2, 3}), twice, list({5, 6})}),
            "[3]:[1,6,3]");
  EXPECT_EQ(run("DynamicStitch", {list({2, 0}), one(2), list({5, 6}), one(7)}),
            "[3]:[6,0,7]");
  EXPECT_EQ(run("Where", {ints({2, 2}, {0, 1, 1, 0})}), "[2,2]:[0,1,1,0]");
}

TEST_F(Movement, AlignsShortDiagonals) {
  Tensors operands = {counting({2, 2}), list({0, 1}), one(-1), one(-1), one(9)};
  EXPECT_EQ(run("MatrixDiagV3", operands), "[2,2]:[2,1,9,3]");
  EXPECT_EQ(run("MatrixDiagV3", operands, R"(align = "LEFT_LEFT")"),
            "[2,2]:[2,0,9,3]");
  EXPECT_EQ(run("MatrixBandPart", {x, one(0), one(1)}), "[2,3]:[0,1,0,0,4,5]");
}

TEST_F(Movement, WhereKernelsMisbehaveIsUndefined) {
  EXPECT_EQ(run("Transpose", {x, list({-1, 0})}), "undefined");
  EXPECT_EQ(run("ConcatV2", {x, x, Tensor::scalar(I64, 0x1p32)}), "undefined");
  EXPECT_EQ(run("Tile", {x, Tensor::vector(I64, {INT64_MAX, 1})}), "undefined");
  EXPECT_EQ(run("ReverseV2", {list({}), list({1})}), "undefined");
  EXPECT_EQ(run("MatrixDiagV3",
                {list({1, 2}), list({0, 1}), one(-1), one(-1), one(0)}),
            "undefined");
}

TEST_F(Movement, StridedFollowsItsDefinition) {
  Choices choices(1);
  constexpr int64_t kMiddle = 2000;
  Tensor source = counting(2 * kMiddle);
  for (int trial = 0; trial < 300; ++trial) {
    Shape shape = drawShape(choices, 1), strides;
    shape[choices.below(shape.size())] = choices.oneOf({1, 2, 4, 70, 130});
    for (size_t axis = 0; axis < shape.size(); ++axis)
      strides.push_back(choices.oneOf({0, 1, 1, -1, 2, 4, -3, 8}));
    Shape expected(elementCount(shape), kMiddle), own = rowMajorStrides(shape);
    for (auto [i, position] : llvm::enumerate(expected))
      for (size_t axis = 0; axis < shape.size(); ++axis)
        position += int64_t(i) / own[axis] % shape[axis] * strides[axis];
    ASSERT_EQ(numbers.strided(source, shape, kMiddle, strides).ints(), expected)
        << toString(shape) << " by " << toString(strides);
  }
}

TEST_F(Movement, TheGeneralScatterKeepsTheLastUpdate) {
  EXPECT_EQ(
      numbers.Domain::scatter(counting(6), list({6, 7, 8, 9}), {2, 2}).ints(),
      Shape({0, 1, 8, 9, 4, 5}));
}

TEST_F(Movement, ComputedSizesHaveTheWantedValues) {
  int computed = 0;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Choices choices(seed);
    ProgramBuilder b(*context, choices, engine);
    Node *source = b.argument(perLane(
        [](unsigned lane) { return counting({lane + 2, 3, 2 * lane}); }));
    Lanes<Shape> wanted = changedShapes(*source, [](Shape &s, unsigned) {
      s = {s[1], s[2], -1, s[0] * s[2], s[0] + 1, s[0] / 2};
    });
    Node *sizes = sizesOperand(b, I64, wanted);
    ASSERT_EQ(sizes->dtype(), I64);
    ASSERT_EQ(valuesOf(*sizes), wanted);
    computed += sizes->value.getDefiningOp() != nullptr;
  }
  EXPECT_GT(computed, 150);
}
