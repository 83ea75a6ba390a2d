// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<0x7FC00000> : tensor<f32>
// input: dense<1.000000e+00> : tensor<f32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<i1> {
    %0 = "tf.GreaterEqual"(%arg1, %arg0) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %1 = "tf.LogicalNot"(%0) : (tensor<i1>) -> tensor<i1>
    return %1 : tensor<i1>
  }
}
