// RUN: assay check %s
// END.
// pipeline: canonicalize{top-down=false}
// input: dense<1> : tensor<i64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i64>) -> tensor<0xi32> {
    %0 = "tf.Shape"(%arg0) : (tensor<i64>) -> tensor<0xi32>
    %1 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %2 = "tf.Const"() <{value = dense<-3> : tensor<1xi32>}> : () -> tensor<1xi32>
    %3 = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %4 = "tf.StridedSlice"(%0, %1, %2, %3) : (tensor<0xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<0xi32>
    return %4 : tensor<0xi32>
  }
}
