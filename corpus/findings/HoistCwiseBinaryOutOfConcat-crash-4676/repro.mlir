// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<1x1x1xf64>
// input: dense<1.000000e+00> : tensor<f64>
// input: dense<1.000000e+00> : tensor<1x1x1xf64>
// input: dense<1.000000e+00> : tensor<1x1x1xf64>
// input: dense<1.000000e+00> : tensor<f64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x1x1xf64>, %arg1: tensor<f64>, %arg2: tensor<1x1x1xf64>, %arg3: tensor<1x1x1xf64>, %arg4: tensor<f64>) -> tensor<1x1x3xf64> {
    %0 = "tf.Sub"(%arg0, %arg1) : (tensor<1x1x1xf64>, tensor<f64>) -> tensor<1x1x1xf64>
    %1 = "tf.Sub"(%arg3, %arg4) : (tensor<1x1x1xf64>, tensor<f64>) -> tensor<1x1x1xf64>
    %2 = "tf.Const"() <{value = dense<2> : tensor<i64>}> : () -> tensor<i64>
    %3 = "tf.ConcatV2"(%0, %arg2, %1, %2) : (tensor<1x1x1xf64>, tensor<1x1x1xf64>, tensor<1x1x1xf64>, tensor<i64>) -> tensor<1x1x3xf64>
    return %3 : tensor<1x1x3xf64>
  }
}
