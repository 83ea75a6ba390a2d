// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<1> : tensor<i64>
// input: dense<true> : tensor<1x2xi1>
// input: dense<1> : tensor<1x1xi64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i64>, %arg1: tensor<1x2xi1>, %arg2: tensor<1x1xi64>) -> tensor<*xi1> {
    %0 = "tf.GatherV2"(%arg1, %arg2, %arg0) <{batch_dims = -2 : i64}> : (tensor<1x2xi1>, tensor<1x1xi64>, tensor<i64>) -> tensor<*xi1>
    return %0 : tensor<*xi1>
  }
}
