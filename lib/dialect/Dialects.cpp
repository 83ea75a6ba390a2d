#include "lib/dialect/Dialects.h"

#include "lib/dialect/Device.h"
#include "lib/dialect/TFDialect.h"
#include "lib/dialect/control/ControlOps.h"
#include "lib/dialect/executor/ExecutorOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

void assay::registerDialects(DialectRegistry &registry) {
  registry.insert<tf::TFDialect, tf_type::TFTypeDialect,
                  tf_device::DeviceDialect>();
  registry.insert<tf_control::ControlDialect, tf_executor::ExecutorDialect>();
  registry
      .insert<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect,
              quant::QuantDialect, tensor::TensorDialect>();
}

std::unique_ptr<MLIRContext> assay::makeContext() {
  DialectRegistry registry;
  registerDialects(registry);
  auto context =
      std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  // Nobody reads that note, and printing an op numbers its whole function.
  context->printOpOnDiagnostic(false);
  context->loadDialect<func::FuncDialect, tf::TFDialect>();
  return context;
}
