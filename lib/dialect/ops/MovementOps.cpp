// Compiles the ops of MovementOps.td.

#include "lib/dialect/ops/Registration.h"
#include "lib/dialect/verify/Checks.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/MovementOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/MovementOps.cpp.inc"

void assay::tf::registerMovementOps(mlir::Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "lib/dialect/ops/MovementOps.cpp.inc"
      >(dialect);
}
