// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<1x1xf32>
// input: dense<1.000000e+00> : tensor<f32>
// input: dense<1.000000e+00> : tensor<1x1xf32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: tensor<f32>, %arg2: tensor<1x1xf32>) -> tensor<1x3xf32> {
    %0 = "tf.Sub"(%arg0, %arg1) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
    %1 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %2 = "tf.ConcatV2"(%0, %arg2, %arg2, %1) : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, tensor<i32>) -> tensor<1x3xf32>
    return %2 : tensor<1x3xf32>
  }
}
