// Runs the function `main` of a module given as text.

#ifndef ASSAY_TEST_UNIT_INTERPRETERFIXTURE_H
#define ASSAY_TEST_UNIT_INTERPRETERFIXTURE_H

#include "lib/dialect/Dialects.h"
#include "mlir/Parser/Parser.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/interpreter/Interpreter.h"
#include "oracles/semantics/ReferenceEngine.h"

#include <gtest/gtest.h>

namespace assay {

class InterpreterFixture : public testing::Test {
protected:
  void load(const std::string &text) {
    constexpr const char *kAliases = R"(
      !b = tensor<i1>
      !i = tensor<i32>
      !any = tensor<*xi32>
      !var = tensor<!tf_type.resource<!any>>
      !var2 = tensor<!tf_type.resource<tensor<2xi32>>>
      !list = tensor<!tf_type.variant<!any>>
      !list2 = tensor<!tf_type.variant<tensor<2xi32>>>
    )";
    module =
        mlir::parseSourceString<mlir::ModuleOp>(kAliases + text, context.get());
    if (!module)
      throw std::invalid_argument("the test's module does not verify");
    entry = module->lookupSymbol<mlir::func::FuncOp>("main");
  }
  Outcome run(const Input &input) { return evaluate(entry, input, engine); }
  std::string show(const Input &input) { return toString(run(input)); }

  static Tensor flag(bool value) { return Tensor::scalar(DType::Bool, value); }
  static Tensor number(int value) { return Tensor::scalar(DType::I32, value); }
  static Tensor numbers(Dims values) {
    return Tensor::vector(DType::I32, values);
  }

  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  mlir::OwningOpRef<mlir::ModuleOp> module;
  mlir::func::FuncOp entry;
  ConcreteDomain domain;
  ReferenceEngine engine{domain};
};

} // namespace assay

#endif // ASSAY_TEST_UNIT_INTERPRETERFIXTURE_H
