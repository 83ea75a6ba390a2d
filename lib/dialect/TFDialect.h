// The `tf` dialect itself, and all that its op classes need.

#ifndef ASSAY_LIB_DIALECT_TFDIALECT_H
#define ASSAY_LIB_DIALECT_TFDIALECT_H

#include "lib/dialect/TFTypes.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "lib/dialect/TFDialect.h.inc"

#endif // ASSAY_LIB_DIALECT_TFDIALECT_H
