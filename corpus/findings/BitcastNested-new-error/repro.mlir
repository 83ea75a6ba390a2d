// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<4xui8>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<*xui8>) -> tensor<2xi16> {
    %0 = "tf.Bitcast"(%arg0) : (tensor<*xui8>) -> tensor<ui32>
    %1 = "tf.Bitcast"(%0) : (tensor<ui32>) -> tensor<2xi16>
    return %1 : tensor<2xi16>
  }
}
