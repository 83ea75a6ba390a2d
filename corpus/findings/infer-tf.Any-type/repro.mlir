// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<true> : tensor<1xi1>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xi1>) -> tensor<i1> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<1x1xi64>}> : () -> tensor<*xi64>
    %1 = "tf.All"(%arg0, %0) : (tensor<1xi1>, tensor<*xi64>) -> tensor<i1>
    return %1 : tensor<i1>
  }
}
