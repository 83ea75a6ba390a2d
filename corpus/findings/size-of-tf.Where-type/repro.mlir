// RUN: assay check %s
// END.
// pipeline: canonicalize
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main() -> tensor<2x2xi64> {
    %0 = "tf.Const"() <{value = dense<[[1.000000e+00, 5.5626846462680035E-309], [1.000000e+00, 0.000000e+00]]> : tensor<2x2xf64>}> : () -> tensor<2x2xf64>
    %1 = "tf.Where"(%0) : (tensor<2x2xf64>) -> tensor<2x2xi64>
    return %1 : tensor<2x2xi64>
  }
}
