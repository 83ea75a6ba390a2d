// Compiles the ops of UnaryOps.td.

#include "lib/dialect/ops/Registration.h"
#include "lib/dialect/verify/Checks.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/UnaryOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/UnaryOps.cpp.inc"

void assay::tf::registerUnaryOps(mlir::Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "lib/dialect/ops/UnaryOps.cpp.inc"
      >(dialect);
}
