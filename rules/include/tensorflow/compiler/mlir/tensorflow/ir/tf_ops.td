// Stands in for TensorFlow's op definitions when no checkout is given with -I.

#ifndef ASSAY_STAND_IN_TF_OPS_TD
#define ASSAY_STAND_IN_TF_OPS_TD

include "lib/dialect/TFOps.td"
include "mlir/IR/PatternBase.td"

#endif // ASSAY_STAND_IN_TF_OPS_TD
