// RUN: assay check %s
// END.
// pipeline: canonicalize
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main() -> tensor<f64> {
    %0 = "tf.Const"() <{value = dense<-3.000000e+00> : tensor<f64>}> : () -> tensor<f64>
    %1 = "tf.LeakyRelu"(%0) : (tensor<f64>) -> tensor<f64>
    return %1 : tensor<f64>
  }
}
