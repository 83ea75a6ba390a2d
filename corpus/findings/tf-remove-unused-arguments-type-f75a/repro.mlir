// RUN: assay check %s
// END.
// pipeline: tf-remove-unused-arguments
// input: dense<1.000000e+00> : tensor<1x1x1xf64>
// input: dense<1> : tensor<1x1xi32>
// input: dense<1.000000e+00> : tensor<1x1x1xf64>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x1x1xf64>, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1x1xf64>, %arg3: tensor<i32>) {
    %0 = "tf.Case"(%arg3, %arg0, %arg1, %arg2) <{branches = [@branch1], is_stateless = false}> : (tensor<i32>, tensor<1x1x1xf64>, tensor<1x1xi32>, tensor<1x1x1xf64>) -> tensor<1x1x1xf64>
    return
  }
  func.func private @branch1(%arg0: tensor<1x1x1xf64>, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1x1xf64>) -> tensor<1x1x1xf64> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
    %1 = "tf.AddV2"(%arg1, %0) : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<1x1xi32>
    %2 = "tf.Sub"(%arg2, %arg0) : (tensor<1x1x1xf64>, tensor<1x1x1xf64>) -> tensor<1x1x1xf64>
    %3 = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %4 = "tf.ReverseV2"(%2, %3) : (tensor<1x1x1xf64>, tensor<1xi64>) -> tensor<1x1x1xf64>
    return %arg2 : tensor<1x1x1xf64>
  }
}
