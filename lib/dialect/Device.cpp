#include "lib/dialect/Device.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "lib/dialect/DeviceDialect.cpp.inc"

#define GET_OP_CLASSES
#include "lib/dialect/DeviceOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/DeviceOps.cpp.inc"

void assay::tf_device::DeviceDialect::initialize() {
  addOperations<ReturnOp>();
  allowUnknownOperations();
}
