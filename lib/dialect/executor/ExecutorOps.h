// The ops and types of the `tf_executor` dialect.

#ifndef ASSAY_LIB_DIALECT_EXECUTOR_EXECUTOROPS_H
#define ASSAY_LIB_DIALECT_EXECUTOR_EXECUTOROPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"

#include "lib/dialect/executor/ExecutorDialect.h.inc"
#define GET_TYPEDEF_CLASSES
#include "lib/dialect/executor/ExecutorTypes.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/executor/ExecutorOps.h.inc"

#endif // ASSAY_LIB_DIALECT_EXECUTOR_EXECUTOROPS_H
