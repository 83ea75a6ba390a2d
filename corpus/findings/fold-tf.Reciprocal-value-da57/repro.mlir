// RUN: assay check %s
// END.
// pipeline: canonicalize
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main() -> tensor<1x4x2xf32> {
    %0 = "tf.Const"() <{value = dense<[[1.000000e+00, 1.000000e+00, 1.000000e+00, 1.17549435E-38]]> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
    %1 = "tf.Const"() <{value = dense<[1.000000e+00, 5.000000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %2 = "tf.Einsum"(%0, %1) <{equation = "ab,c->abc"}> : (tensor<1x4xf32>, tensor<2xf32>) -> tensor<1x4x2xf32>
    %3 = "tf.Reciprocal"(%2) : (tensor<1x4x2xf32>) -> tensor<1x4x2xf32>
    return %3 : tensor<1x4x2xf32>
  }
}
