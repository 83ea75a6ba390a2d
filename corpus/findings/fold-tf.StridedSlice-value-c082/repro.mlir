// RUN: assay check %s
// END.
// pipeline: canonicalize{top-down=false}
// input: dense<1> : tensor<1xi32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<*xi32> {
    %0 = "tf.Shape"(%arg0) : (tensor<1xi32>) -> tensor<1xi32>
    %1 = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %2 = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %3 = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %4 = "tf.StridedSlice"(%0, %1, %2, %3) <{ellipsis_mask = 1 : i64, shrink_axis_mask = 1 : i64}> : (tensor<1xi32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<*xi32>
    return %4 : tensor<*xi32>
  }
}
