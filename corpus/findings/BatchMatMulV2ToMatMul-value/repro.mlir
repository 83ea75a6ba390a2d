// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<(1.000000e+00,1.000000e+00)> : tensor<1x1xcomplex<f64>>
// input: dense<(1.000000e+00,0.000000e+00)> : tensor<1x1xcomplex<f64>>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x1xcomplex<f64>>, %arg1: tensor<1x1xcomplex<f64>>) -> tensor<1x1xcomplex<f64>> {
    %0 = "tf.BatchMatMulV2"(%arg0, %arg1) <{adj_x = true}> : (tensor<1x1xcomplex<f64>>, tensor<1x1xcomplex<f64>>) -> tensor<1x1xcomplex<f64>>
    return %0 : tensor<1x1xcomplex<f64>>
  }
}
