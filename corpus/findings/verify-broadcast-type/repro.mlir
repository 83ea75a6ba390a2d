// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<true> : tensor<1x1x2x2xi1>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<*xi1>) -> tensor<1x1x2x2xi1> {
    %0 = "tf.Const"() <{value = dense<true> : tensor<1x1x1xi1>}> : () -> tensor<*xi1>
    %1 = "tf.LogicalOr"(%0, %arg0) : (tensor<*xi1>, tensor<*xi1>) -> tensor<1x1x2x2xi1>
    return %1 : tensor<1x1x2x2xi1>
  }
}
