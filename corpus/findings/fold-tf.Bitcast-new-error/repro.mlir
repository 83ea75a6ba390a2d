// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<ui64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<ui64>) -> tensor<ui64> {
    %0 = "tf.Const"() <{value = dense<-0.000000e+00> : tensor<f64>}> : () -> tensor<f64>
    %1 = "tf.Bitcast"(%0) : (tensor<f64>) -> tensor<ui64>
    %2 = "tf.TruncateDiv"(%arg0, %1) : (tensor<ui64>, tensor<ui64>) -> tensor<ui64>
    return %2 : tensor<ui64>
  }
}
