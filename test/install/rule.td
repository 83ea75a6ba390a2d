// De Morgan's law, through the includes that a user's file has.
include "mlir/IR/PatternBase.td"
include "tensorflow/compiler/mlir/tensorflow/ir/tf_ops.td"

def AndOfNots : Pat<(TF_LogicalAndOp (TF_LogicalNotOp $a), (TF_LogicalNotOp $b)),
                    (TF_LogicalNotOp (TF_LogicalOrOp $a, $b))>;
