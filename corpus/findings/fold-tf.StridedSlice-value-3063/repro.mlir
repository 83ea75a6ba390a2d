// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<> : tensor<1x0x1xi1>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x0x?xi1>) -> tensor<*xi32> {
    %0 = "tf.Shape"(%arg0) : (tensor<1x0x?xi1>) -> tensor<3xi32>
    %1 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %2 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %3 = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %4 = "tf.StridedSlice"(%0, %1, %2, %3) <{ellipsis_mask = 1 : i64}> : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xi32>
    return %4 : tensor<*xi32>
  }
}
