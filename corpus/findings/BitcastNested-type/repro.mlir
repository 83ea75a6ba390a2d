// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<f64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<f64>) -> tensor<*xui16> {
    %0 = "tf.Bitcast"(%arg0) : (tensor<f64>) -> tensor<2xf32>
    %1 = "tf.Bitcast"(%0) : (tensor<2xf32>) -> tensor<*xui16>
    return %1 : tensor<*xui16>
  }
}
