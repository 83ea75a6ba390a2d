// Compiles the ops of NetworkOps.td.

#include "lib/dialect/ops/Registration.h"
#include "lib/dialect/verify/Checks.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/NetworkOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/NetworkOps.cpp.inc"

void assay::tf::registerNetworkOps(mlir::Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "lib/dialect/ops/NetworkOps.cpp.inc"
      >(dialect);
}
