// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<1.000000e+00> : tensor<1xf32>
// input: dense<0> : tensor<1xi32>
// input: dense<1> : tensor<i32>
// input: dense<0> : tensor<i32>
// input: dense<1> : tensor<1xi32>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<?xf32>, %arg1: tensor<1xi32>, %arg2: tensor<i32>, %arg3: tensor<i32>, %arg4: tensor<1xi32>, %arg5: tensor<i32>) -> tensor<1xi32> {
    %0 = "tf.CaseRegion"(%arg3) <{is_stateless = false}> ({
      %2 = "tf.EmptyTensorList"(%arg4, %arg5) : (tensor<1xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
      %3 = "tf.TensorListPushBack"(%2, %arg0) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<?xf32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
      "tf.Yield"(%3) : (tensor<!tf_type.variant<tensor<*xf32>>>) -> ()
    }, {
      %2 = "tf.EmptyTensorList"(%arg1, %arg2) : (tensor<1xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
      "tf.Yield"(%2) : (tensor<!tf_type.variant<tensor<*xf32>>>) -> ()
    }) : (tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
    %1 = "tf.TensorListElementShape"(%0) : (tensor<!tf_type.variant<tensor<*xf32>>>) -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
