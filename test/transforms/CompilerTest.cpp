// Tests of the compiler's C++ interface; lit tests cover what its passes do.

#include "lib/transforms/Compiler.h"
#include "lib/dialect/Dialects.h"
#include "lib/transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace assay;

namespace {

/// A context with the compiler in it, and one program at a time.
struct Subject {
  Subject() {
    DialectRegistry registry;
    registerCompilerExtensions(registry, RuleSet::Default);
    context->appendDialectRegistry(registry);
  }

  Compiler &compiler() const { return *Compiler::get(context.get()); }

  func::FuncOp parse(StringRef text) {
    module = parseSourceString<ModuleOp>(text, context.get());
    return *module->getOps<func::FuncOp>().begin();
  }

  /// The value that the first function returns after the pass.
  Value run(std::unique_ptr<Pass> pass, StringRef text) {
    func::FuncOp function = parse(text);
    PassManager passes(context.get());
    passes.addPass(std::move(pass));
    EXPECT_TRUE(succeeded(passes.run(*module)));
    return function.front().getTerminator()->getOperand(0);
  }

  std::unique_ptr<MLIRContext> context = makeContext();
  OwningOpRef<ModuleOp> module;
};

constexpr StringLiteral tanhProgram = R"(
  func.func @main(%a: tensor<?x3xf32>) -> tensor<?x3xf32> {
    %0 = "tf.Tanh"(%a) : (tensor<?x3xf32>) -> tensor<?x3xf32>
    return %0 : tensor<?x3xf32>
  })";

std::vector<int64_t> dimsOf(Value value) {
  return cast<ShapedType>(value.getType()).getShape();
}

TEST(Compiler, InfersEveryOpOfTheDialect) {
  Subject subject;
  int ops = 0;
  for (RegisteredOperationName op :
       subject.context->getRegisteredOperations()) {
    if (op.getDialectNamespace() != "tf")
      continue;
    ++ops;
    StringRef name = op.getStringRef();
    EXPECT_TRUE(subject.compiler().shapeFunctions.lookup(name) ||
                subject.compiler().flowFunctions.lookup(name))
        << name.str() << " needs an entry in lib/transforms/shapes";
    EXPECT_TRUE(op.hasInterface<InferShapedTypeOpInterface>()) << name.str();
  }
  EXPECT_GE(ops, 210);
}

TEST(Compiler, NamesItsRules) {
  EXPECT_EQ(getRuleNames().size(), 24U);
  EXPECT_TRUE(llvm::is_contained(getRuleNames(), "LogicalNotOfGreater"));
}

TEST(Compiler, AnswersThroughTheInferenceInterface) {
  Subject subject;
  func::FuncOp function = subject.parse(R"(
    func.func @main(%a: tensor<?x6xf32>) {
      %axis = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
      %0:2 = "tf.Split"(%axis, %a)
          : (tensor<i32>, tensor<?x6xf32>) -> (tensor<*xf32>, tensor<*xf32>)
      %1 = "tf.Pack"(%a, %a) {axis = 2}
          : (tensor<?x6xf32>, tensor<?x6xf32>) -> tensor<*xf32>
      return
    })");
  auto infer = [](Operation *op, ValueRange operands) {
    SmallVector<ShapedTypeComponents> results;
    EXPECT_TRUE(succeeded(
        cast<InferShapedTypeOpInterface>(op).inferReturnTypeComponents(
            op->getContext(), op->getLoc(), operands,
            op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
            op->getRegions(), results)));
    std::vector<std::vector<int64_t>> dims;
    for (const ShapedTypeComponents &result : results)
      dims.push_back(result.getDims());
    return dims;
  };
  using Shapes = std::vector<std::vector<int64_t>>;
  using shapes::dynamic;
  Operation *split = function.front().front().getNextNode();
  EXPECT_EQ(infer(split, split->getOperands()),
            (Shapes{{dynamic, 3}, {dynamic, 3}}));
  // As a builder would ask, about an op that does not exist yet.
  SmallVector<Value> three(3, function.getArgument(0));
  EXPECT_EQ(infer(split->getNextNode(), three), (Shapes{{dynamic, 6, 3}}));
}

TEST(Compiler, TakesAnotherShapeFunctionInOneContext) {
  Subject changed, plain;
  changed.compiler().shapeFunctions.set(
      "tf.Tanh", [](shapes::ShapeQuery &query) { query.setDims({7, 3}); });
  EXPECT_EQ(dimsOf(changed.run(createShapeInferencePass(), tanhProgram))[0], 7);
  EXPECT_EQ(dimsOf(plain.run(createShapeInferencePass(), tanhProgram))[0],
            shapes::dynamic);
}

TEST(Compiler, TakesAnotherFolderInOneContext) {
  Subject changed, plain;
  changed.compiler().folders.set("tf.Tanh",
                                 [](Operation *op, ArrayRef<Attribute>,
                                    SmallVectorImpl<OpFoldResult> &results) {
                                   results.push_back(op->getOperand(0));
                                   return success();
                                 });
  EXPECT_TRUE(
      isa<BlockArgument>(changed.run(createCanonicalizerPass(), tanhProgram)));
  EXPECT_TRUE(isa<OpResult>(plain.run(createCanonicalizerPass(), tanhProgram)));
}

struct DropTanh : RewritePattern {
  explicit DropTanh(MLIRContext *context)
      : RewritePattern("tf.Tanh", 1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    rewriter.replaceOp(op, op->getOperands());
    return success();
  }
};

TEST(Compiler, TakesAnotherPatternInOneContext) {
  Subject changed, plain;
  changed.compiler().addPatterns([](RewritePatternSet &patterns) {
    patterns.add<DropTanh>(patterns.getContext());
  });
  EXPECT_TRUE(
      isa<BlockArgument>(changed.run(createCanonicalizerPass(), tanhProgram)));
  EXPECT_TRUE(isa<OpResult>(plain.run(createCanonicalizerPass(), tanhProgram)));
}

TEST(Compiler, NestsLoopsDeeperThanItsIterationLimit) {
  constexpr int depth = 40;
  std::string text = R"(
    func.func @main(%go: tensor<i1>, %x0: tensor<2x3xf32>) -> tensor<*xf32> {
      %twice = "tf.Const"() {value = dense<[2, 1]> : tensor<2xi32>}
          : () -> tensor<2xi32>
      %x1 = "tf.Neg"(%x0) : (tensor<2x3xf32>) -> tensor<*xf32>)";
  for (int level = 1; level < depth; ++level)
    text += llvm::formatv(R"(
      %r{0} = "tf.WhileRegion"(%x{0}) ({{
      ^bb0(%unused: tensor<*xf32>): "tf.Yield"(%go) : (tensor<i1>) -> ()
      }, {{
      ^bb0(%x{1}: tensor<*xf32>):)",
                          level, level + 1);
  text += llvm::formatv(R"(
      %r{0} = "tf.Tile"(%x{0}, %twice)
          : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>)",
                        depth);
  for (int level = depth; level > 1; --level)
    text += llvm::formatv(R"(
        "tf.Yield"(%r{0}) : (tensor<*xf32>) -> ()
      }) {{is_stateless = true, shape_invariant}
          : (tensor<*xf32>) -> tensor<*xf32>)",
                          level);
  text += "\nreturn %r1 : tensor<*xf32> }";
  Subject subject;
  EXPECT_EQ(dimsOf(subject.run(createShapeInferencePass(), text)),
            (std::vector<int64_t>{shapes::dynamic, 3}));
}

} // namespace
