// Compiles the ops of ValueOps.td.

#include "lib/dialect/ops/Registration.h"
#include "lib/dialect/verify/Checks.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/ValueOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/ValueOps.cpp.inc"

void assay::tf::registerValueOps(mlir::Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "lib/dialect/ops/ValueOps.cpp.inc"
      >(dialect);
}

mlir::OpFoldResult assay::tf::ConstOp::fold(FoldAdaptor) { return getValue(); }
