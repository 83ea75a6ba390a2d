// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<1.000000e+00> : tensor<2xf32>
// input: dense<1.000000e+00> : tensor<1xf32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func private @cond1(%arg0: tensor<2xf32>, %arg1: tensor<1xf32>) -> tensor<i1> {
    %0 = "tf.Const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
    return %0 : tensor<i1>
  }
  func.func private @body2(%arg0: tensor<2xf32>, %arg1: tensor<?xf32>) -> (tensor<2xf32>, tensor<?xf32>) {
    %0 = "tf.Cast"(%arg0) : (tensor<2xf32>) -> tensor<?xf32>
    return %arg0, %0 : tensor<2xf32>, tensor<?xf32>
  }
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<1xf32>) {
    %0:2 = "tf.While"(%arg0, %arg1) <{body = @body2, cond = @cond1, is_stateless = false}> : (tensor<2xf32>, tensor<1xf32>) -> (tensor<2xf32>, tensor<1xf32>)
    return
  }
}
