// RUN: assay check %s
// END.
// pipeline: canonicalize
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main() -> tensor<3x3xf32> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
    %1 = "tf.Const"() <{value = dense<[[1.000000e+00, 1.000000e+00, 2.93873588E-39]]> : tensor<1x3xf32>}> : () -> tensor<1x3xf32>
    %2 = "tf.Const"() <{value = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
    %3 = "tf.ScatterNd"(%0, %1, %2) : (tensor<1x1xi32>, tensor<1x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
    %4 = "tf.Inv"(%3) : (tensor<3x3xf32>) -> tensor<3x3xf32>
    return %4 : tensor<3x3xf32>
  }
}
