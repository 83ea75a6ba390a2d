// RUN: assay check %s
// END.
// pipeline: tf-tensor-list-ops-decomposition
// input: dense<1> : tensor<1x1xi64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x?xi64>) -> tensor<1x1xi64> {
    %0 = "tf.IdentityN"(%arg0) : (tensor<1x?xi64>) -> tensor<1x1xi64>
    return %0 : tensor<1x1xi64>
  }
}
