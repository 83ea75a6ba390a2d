// The dialects that programs under test may use.

#ifndef ASSAY_LIB_DIALECT_DIALECTS_H
#define ASSAY_LIB_DIALECT_DIALECTS_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/MLIRContext.h"

#include <memory>

namespace assay {

void registerDialects(mlir::DialectRegistry &registry);

/// A single-threaded context in which TensorFlow's files parse.
std::unique_ptr<mlir::MLIRContext> makeContext();

} // namespace assay

#endif // ASSAY_LIB_DIALECT_DIALECTS_H
