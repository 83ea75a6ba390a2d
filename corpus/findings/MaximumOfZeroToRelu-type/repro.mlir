// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<1xf64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xf64>) -> tensor<1x1xf64> {
    %0 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<1x1xf64>}> : () -> tensor<1x1xf64>
    %1 = "tf.Maximum"(%arg0, %0) : (tensor<1xf64>, tensor<1x1xf64>) -> tensor<1x1xf64>
    return %1 : tensor<1x1xf64>
  }
}
