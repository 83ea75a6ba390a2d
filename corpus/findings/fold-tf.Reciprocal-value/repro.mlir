// RUN: assay check %s
// END.
// pipeline: canonicalize
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main() -> tensor<3x3xf32> {
    %0 = "tf.Const"() <{value = dense<[[1.000000e+00, 1.000000e+00, 1.000000e+00], [1.000000e+00, 1.000000e+00, 1.000000e+00], [1.000000e+00, -2.93873588E-39, 1.000000e+00]]> : tensor<3x3xf32>}> : () -> tensor<3x3xf32>
    %1 = "tf.Reciprocal"(%0) : (tensor<3x3xf32>) -> tensor<3x3xf32>
    return %1 : tensor<3x3xf32>
  }
}
