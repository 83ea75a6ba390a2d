// Adds each family of ops to the `tf` dialect.

#ifndef ASSAY_LIB_DIALECT_OPS_REGISTRATION_H
#define ASSAY_LIB_DIALECT_OPS_REGISTRATION_H

#include "lib/dialect/TFDialect.h"
#include "lib/dialect/ops/KeepAttributes.h"

namespace assay::tf {

template <typename... Ops>
void registerOps(mlir::Dialect &dialect) {
  (KeepAttributes<Ops>::registerIn(dialect), ...);
}

void registerUnaryOps(mlir::Dialect &dialect);
void registerBinaryOps(mlir::Dialect &dialect);
void registerValueOps(mlir::Dialect &dialect);
void registerShapeOps(mlir::Dialect &dialect);
void registerMovementOps(mlir::Dialect &dialect);
void registerReductionOps(mlir::Dialect &dialect);
void registerNetworkOps(mlir::Dialect &dialect);
void registerControlOps(mlir::Dialect &dialect);
void registerStateOps(mlir::Dialect &dialect);

} // namespace assay::tf

#endif // ASSAY_LIB_DIALECT_OPS_REGISTRATION_H
