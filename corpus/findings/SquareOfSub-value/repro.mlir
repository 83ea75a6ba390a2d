// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<(1.000000e+00,1.000000e+00)> : tensor<complex<f64>>
// input: dense<(1.000000e+00,0.000000e+00)> : tensor<complex<f64>>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<complex<f64>>, %arg1: tensor<complex<f64>>) -> tensor<complex<f64>> {
    %0 = "tf.Sub"(%arg1, %arg0) : (tensor<complex<f64>>, tensor<complex<f64>>) -> tensor<complex<f64>>
    %1 = "tf.Square"(%0) : (tensor<complex<f64>>) -> tensor<complex<f64>>
    return %1 : tensor<complex<f64>>
  }
}
