#include "generators/Inputs.h"
#include "lib/dialect/Dialects.h"
#include "mlir/Parser/Parser.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/TensorIR.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

#include <cmath>

using namespace assay;

namespace {

class InputsTest : public testing::Test {
protected:
  /// A chain of `ops` ops on one argument.
  mlir::func::FuncOp chain(llvm::StringRef type, int ops) {
    std::string text = llvm::formatv("func.func @f(%v0: {0}) {{\n", type);
    for (int op = 0; op < ops; ++op)
      text += llvm::formatv("%v{0} = \"tf.Identity\"(%v{1}) : ({2}) -> {2}\n",
                            op + 1, op, type);
    module = mlir::parseSourceString<mlir::ModuleOp>(text + "return }",
                                                     context.get());
    return *module->getOps<mlir::func::FuncOp>().begin();
  }

  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  mlir::OwningOpRef<mlir::ModuleOp> module;
  ConcreteDomain numbers;
  ReferenceEngine engine{numbers};
};

bool hasNan(const Trial &trial) {
  const Tensor &x = trial.input.front();
  return llvm::any_of(llvm::seq(x.size()),
                      [&](int64_t i) { return std::isnan(x.number(i)); });
}

} // namespace

TEST_F(InputsTest, ACostlyProgramStillMeetsSpecialNumbers) {
  mlir::func::FuncOp function = chain("tensor<10000xf32>", 100);
  for (uint64_t seed = 0; seed < 32; ++seed) {
    Choices choices(seed);
    auto trials = inventTrials(function, engine, choices);
    EXPECT_LT(trials.size(), 10U);
    EXPECT_TRUE(llvm::any_of(trials, hasNan)) << "seed " << seed;
  }
}

TEST_F(InputsTest, TheFirstTrialAloneIsTheFirstOfAll) {
  mlir::func::FuncOp function = chain("tensor<?x3xf32>", 1);
  Choices forAll(5), forOne(5);
  EXPECT_EQ(toString(inventFirstTrial(function, engine, forOne).input.front()),
            toString(inventTrials(function, engine, forAll)[0].input.front()));
}
