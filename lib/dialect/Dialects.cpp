#include "lib/dialect/Dialects.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

void assay::registerDialects(DialectRegistry &registry) {
  registry.insert<func::FuncDialect>();
}

std::unique_ptr<MLIRContext> assay::makeContext() {
  DialectRegistry registry;
  registerDialects(registry);
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->loadDialect<func::FuncDialect>();
  return context;
}
