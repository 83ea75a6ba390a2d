// Compiles the ops of ShapeOps.td.

#include "lib/dialect/ops/Registration.h"
#include "lib/dialect/verify/Checks.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/ShapeOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/ShapeOps.cpp.inc"

void assay::tf::registerShapeOps(mlir::Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "lib/dialect/ops/ShapeOps.cpp.inc"
      >(dialect);
}
