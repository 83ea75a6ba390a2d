// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<1x1xi32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x?xi32>) -> tensor<1xi64> {
    %0 = "tf.Shape"(%arg0) : (tensor<1x?xi32>) -> tensor<2xi64>
    %1 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %2 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %3 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %4 = "tf.StridedSlice"(%0, %1, %2, %3) <{begin_mask = 3 : i64}> : (tensor<2xi64>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi64>
    return %4 : tensor<1xi64>
  }
}
