// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<(1.000000e+00,0.000000e+00)> : tensor<1x2x1x2x1x2xcomplex<f64>>
// input: dense<(1.000000e+00,0.000000e+00)> : tensor<2x2x2x2x2x2xcomplex<f64>>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x2x1x2x1x2xcomplex<f64>>, %arg1: tensor<2x2x2x2x2x2xcomplex<f64>>) -> tensor<2x2x2x2x2x2xcomplex<f64>> {
    %0 = "tf.Const"() <{value = dense<[2, 1, 2, 1, 2, 1]> : tensor<6xi32>}> : () -> tensor<6xi32>
    %1 = "tf.Tile"(%arg0, %0) : (tensor<1x2x1x2x1x2xcomplex<f64>>, tensor<6xi32>) -> tensor<2x2x2x2x2x2xcomplex<f64>>
    %2 = "tf.AddV2"(%1, %arg1) : (tensor<2x2x2x2x2x2xcomplex<f64>>, tensor<2x2x2x2x2x2xcomplex<f64>>) -> tensor<2x2x2x2x2x2xcomplex<f64>>
    return %2 : tensor<2x2x2x2x2x2xcomplex<f64>>
  }
}
