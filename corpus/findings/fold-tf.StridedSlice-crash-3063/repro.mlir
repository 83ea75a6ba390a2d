// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<1xi8>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<?xi8>) -> tensor<1xi32> {
    %0 = "tf.Shape"(%arg0) : (tensor<?xi8>) -> tensor<1xi32>
    %1 = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %2 = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %3 = "tf.Const"() <{value = dense<-2> : tensor<1xi64>}> : () -> tensor<1xi64>
    %4 = "tf.StridedSlice"(%0, %1, %2, %3) <{ellipsis_mask = 1 : i64}> : (tensor<1xi32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xi32>
    return %4 : tensor<1xi32>
  }
}
