// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<f64>
// input: dense<0x7FF8000000000000> : tensor<f64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<f64>, %arg1: tensor<f64>) -> tensor<i1> {
    %0 = "tf.Less"(%arg0, %arg1) : (tensor<f64>, tensor<f64>) -> tensor<i1>
    %1 = "tf.LogicalNot"(%0) : (tensor<i1>) -> tensor<i1>
    return %1 : tensor<i1>
  }
}
