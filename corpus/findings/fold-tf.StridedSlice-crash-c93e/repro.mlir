// RUN: assay check %s
// END.
// pipeline: canonicalize{top-down=false}
// input: dense<1.000000e+00> : tensor<2x1xf32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<2x1xf32>) -> tensor<i64> {
    %0 = "tf.Shape"(%arg0) : (tensor<2x1xf32>) -> tensor<2xi64>
    %1 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %2 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %3 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %4 = "tf.StridedSlice"(%0, %1, %2, %3) <{end_mask = 1 : i64, shrink_axis_mask = 1 : i64}> : (tensor<2xi64>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i64>
    return %4 : tensor<i64>
  }
}
