// RUN: assay check %s
// END.
// pipeline: tf-tensor-list-ops-decomposition
// input: dense<(1.000000e+00,0.000000e+00)> : tensor<1x1xcomplex<f64>>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<?x?xcomplex<f64>>) -> tensor<1x1xcomplex<f64>> {
    %0 = "tf.Identity"(%arg0) : (tensor<?x?xcomplex<f64>>) -> tensor<1x1xcomplex<f64>>
    return %0 : tensor<1x1xcomplex<f64>>
  }
}
