// Compiles the ops of ControlOps.td.

#include "lib/dialect/ops/Registration.h"
#include "lib/dialect/verify/Checks.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/ControlOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/ControlOps.cpp.inc"

void assay::tf::registerControlOps(mlir::Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "lib/dialect/ops/ControlOps.cpp.inc"
      >(dialect);
}
