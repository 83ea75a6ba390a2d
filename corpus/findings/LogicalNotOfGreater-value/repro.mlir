// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<bf16>
// input: dense<0x7FC0> : tensor<bf16>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<bf16>, %arg1: tensor<bf16>) -> tensor<i1> {
    %0 = "tf.Greater"(%arg0, %arg1) : (tensor<bf16>, tensor<bf16>) -> tensor<i1>
    %1 = "tf.LogicalNot"(%0) : (tensor<i1>) -> tensor<i1>
    return %1 : tensor<i1>
  }
}
