// Every op of the `tf` dialect. Rule files include this one.

#ifndef ASSAY_TF_OPS_TD
#define ASSAY_TF_OPS_TD

include "lib/dialect/ops/UnaryOps.td"
include "lib/dialect/ops/BinaryOps.td"
include "lib/dialect/ops/ValueOps.td"
include "lib/dialect/ops/ShapeOps.td"
include "lib/dialect/ops/MovementOps.td"
include "lib/dialect/ops/ReductionOps.td"
include "lib/dialect/ops/NetworkOps.td"
include "lib/dialect/ops/ControlOps.td"
include "lib/dialect/ops/StateOps.td"

#endif // ASSAY_TF_OPS_TD
