// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<true> : tensor<i1>
// input: dense<> : tensor<0xbf16>
// input: dense<> : tensor<0xbf16>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<0xbf16>, %arg2: tensor<0xbf16>, %arg3: tensor<i32>) -> tensor<i64> {
    %0 = "tf.IfRegion"(%arg0) <{is_stateless = false}> ({
      %2 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
      %3 = "tf.TensorListFromTensor"(%arg1, %2) : (tensor<0xbf16>, tensor<i32>) -> tensor<!tf_type.variant<tensor<?xbf16>>>
      "tf.Yield"(%3) : (tensor<!tf_type.variant<tensor<?xbf16>>>) -> ()
    }, {
      %2 = "tf.TensorListFromTensor"(%arg2, %arg3) : (tensor<0xbf16>, tensor<i32>) -> tensor<!tf_type.variant<tensor<?xbf16>>>
      "tf.Yield"(%2) : (tensor<!tf_type.variant<tensor<?xbf16>>>) -> ()
    }) : (tensor<i1>) -> tensor<*x!tf_type.variant<tensor<?xbf16>>>
    %1 = "tf.TensorListElementShape"(%0) : (tensor<*x!tf_type.variant<tensor<?xbf16>>>) -> tensor<i64>
    return %1 : tensor<i64>
  }
}
