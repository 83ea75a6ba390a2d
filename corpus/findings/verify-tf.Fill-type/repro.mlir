// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<2> : tensor<1xi32>
// input: dense<1> : tensor<1xi16>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<1xi16>) -> tensor<2xi16> {
    %0 = "tf.StopGradient"(%arg1) : (tensor<1xi16>) -> tensor<*xi16>
    %1 = "tf.Fill"(%arg0, %0) : (tensor<1xi32>, tensor<*xi16>) -> tensor<2xi16>
    return %1 : tensor<2xi16>
  }
}
