// RUN: assay check %s
// END.
// pipeline: tf-tensor-list-ops-decomposition
// input: dense<1> : tensor<1xi32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xi32>) {
    %0 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
    %1 = "tf.EmptyTensorList"(%arg0, %0) : (tensor<1xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<2xf16>>>
    return
  }
}
