// The `tf_device` dialect, whose ops are read and written but not modelled.

#ifndef ASSAY_LIB_DIALECT_DEVICE_H
#define ASSAY_LIB_DIALECT_DEVICE_H

#include "mlir/IR/Dialect.h"

#include "lib/dialect/DeviceDialect.h.inc"

#endif // ASSAY_LIB_DIALECT_DEVICE_H
