// Compiles the ops of BinaryOps.td.

#include "lib/dialect/ops/Registration.h"
#include "lib/dialect/verify/Checks.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/BinaryOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/BinaryOps.cpp.inc"

void assay::tf::registerBinaryOps(mlir::Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "lib/dialect/ops/BinaryOps.cpp.inc"
      >(dialect);
}
