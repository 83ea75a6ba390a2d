// The classes of all ops of the `tf` dialect.

#ifndef ASSAY_LIB_DIALECT_TFOPS_H
#define ASSAY_LIB_DIALECT_TFOPS_H

#include "lib/dialect/TFDialect.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/UnaryOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/BinaryOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/ValueOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/ShapeOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/MovementOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/ReductionOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/NetworkOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/ControlOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/StateOps.h.inc"

#endif // ASSAY_LIB_DIALECT_TFOPS_H
