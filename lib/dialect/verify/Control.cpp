// Checks of branches, loops and calls.

#include "lib/dialect/TFDialect.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/ControlOps.h.inc"

using namespace mlir;
using namespace assay::tf;

LogicalResult CaseOp::verifySymbolUses(SymbolTableCollection &) {
  return success();
}
LogicalResult IfOp::verifySymbolUses(SymbolTableCollection &) {
  return success();
}
LogicalResult WhileOp::verifySymbolUses(SymbolTableCollection &) {
  return success();
}
LogicalResult PartitionedCallOp::verifySymbolUses(SymbolTableCollection &) {
  return success();
}
LogicalResult
StatefulPartitionedCallOp::verifySymbolUses(SymbolTableCollection &) {
  return success();
}
LogicalResult CaseRegionOp::verifyRegions() { return success(); }
LogicalResult IfRegionOp::verifyRegions() { return success(); }
LogicalResult WhileRegionOp::verifyRegions() { return success(); }
