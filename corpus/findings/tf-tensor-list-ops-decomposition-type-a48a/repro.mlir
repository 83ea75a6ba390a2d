// RUN: assay check %s
// END.
// pipeline: tf-tensor-list-ops-decomposition
// input: dense<true> : tensor<1xi1>
// input: dense<-1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xi1>, %arg1: tensor<i32>) -> tensor<!tf_type.variant<tensor<*xi1>>> {
    %0 = "tf.TensorListFromTensor"(%arg0, %arg1) : (tensor<1xi1>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xi1>>>
    return %0 : tensor<!tf_type.variant<tensor<*xi1>>>
  }
}
