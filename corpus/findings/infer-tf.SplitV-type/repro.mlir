// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<0> : tensor<2xi64>
// input: dense<> : tensor<0xi1>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<2xi64>, %arg1: tensor<0xi1>) -> tensor<0xi1> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<*xi32>
    %1:2 = "tf.SplitV"(%arg1, %arg0, %0) : (tensor<0xi1>, tensor<2xi64>, tensor<*xi32>) -> (tensor<0xi1>, tensor<0xi1>)
    return %1#1 : tensor<0xi1>
  }
}
