// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<2.000000e+00> : tensor<f32>
// input: dense<1.000000e+00> : tensor<f32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<f32>) -> tensor<f32> {
    %0 = "tf.Sqrt"(%arg0) : (tensor<f32>) -> tensor<f32>
    %1 = "tf.TruncateDiv"(%arg1, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    return %1 : tensor<f32>
  }
}
