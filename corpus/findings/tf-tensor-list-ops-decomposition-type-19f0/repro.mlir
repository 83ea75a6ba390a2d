// RUN: assay check %s
// END.
// pipeline: tf-tensor-list-ops-decomposition
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i32>) -> tensor<*xi32> {
    %0 = "tf.StopGradient"(%arg0) : (tensor<i32>) -> tensor<*xi32>
    return %0 : tensor<*xi32>
  }
}
