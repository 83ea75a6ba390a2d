// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<1xui32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xui32>) -> tensor<1x1xui32> {
    %0 = "tf.Const"() <{value = dense<6> : tensor<1x1xui32>}> : () -> tensor<1x1xui32>
    %1 = "tf.Minimum"(%arg0, %0) : (tensor<1xui32>, tensor<1x1xui32>) -> tensor<1x1xui32>
    %2 = "tf.Relu"(%1) : (tensor<1x1xui32>) -> tensor<1x1xui32>
    return %2 : tensor<1x1xui32>
  }
}
