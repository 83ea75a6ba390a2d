// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<1> : tensor<i16>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i16>) -> tensor<1xi16> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<*xi32>
    %1 = "tf.Reshape"(%arg0, %0) : (tensor<i16>, tensor<*xi32>) -> tensor<1xi16>
    return %1 : tensor<1xi16>
  }
}
