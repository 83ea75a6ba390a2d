// Compiles the ops of StateOps.td.

#include "lib/dialect/ops/Registration.h"
#include "lib/dialect/verify/Checks.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/StateOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/StateOps.cpp.inc"

void assay::tf::registerStateOps(mlir::Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "lib/dialect/ops/StateOps.cpp.inc"
      >(dialect);
}
