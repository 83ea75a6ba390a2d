// Compiles the ops of ReductionOps.td.

#include "lib/dialect/ops/Registration.h"
#include "lib/dialect/verify/Checks.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/ReductionOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/ReductionOps.cpp.inc"

void assay::tf::registerReductionOps(mlir::Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "lib/dialect/ops/ReductionOps.cpp.inc"
      >(dialect);
}
