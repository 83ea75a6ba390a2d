// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<1xf64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xf64>) -> tensor<1xi1> {
    %0 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f64>}> : () -> tensor<f64>
    %1 = "tf.MulNoNan"(%arg0, %0) : (tensor<1xf64>, tensor<f64>) -> tensor<1xf64>
    %2 = "tf.ApproximateEqual"(%1, %1) : (tensor<1xf64>, tensor<1xf64>) -> tensor<1xi1>
    return %2 : tensor<1xi1>
  }
}
