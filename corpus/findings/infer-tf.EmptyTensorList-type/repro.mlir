// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<1.000000e+00> : tensor<f32>
// input: dense<-1> : tensor<i32>
// input: dense<1> : tensor<i32>
// input: dense<0> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<i32>, %arg2: tensor<i32>, %arg3: tensor<i32>) -> tensor<i32> {
    %0 = "tf.TensorListReserve"(%arg1, %arg2) : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
    %1 = "tf.TensorListSetItem"(%0, %arg3, %arg0) : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<i32>, tensor<f32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
    %2 = "tf.TensorListElementShape"(%1) : (tensor<!tf_type.variant<tensor<*xf32>>>) -> tensor<i32>
    return %2 : tensor<i32>
  }
}
