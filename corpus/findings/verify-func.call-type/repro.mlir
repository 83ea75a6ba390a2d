// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<1> : tensor<i32>
// input: dense<1> : tensor<i32>
// input: dense<1> : tensor<i32>
// input: dense<1> : tensor<i32>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func private @region2(%arg0: tensor<*xi32>) {
    return
  }
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<i32>, %arg3: tensor<i32>, %arg4: tensor<i32>) {
    %0:2 = "tf.WhileRegion"(%arg1, %arg0) <{is_stateless = false, shape_invariant}> ({
    ^bb0(%arg5: tensor<i32>, %arg6: tensor<i32>):
      %1 = "tf.Less"(%arg6, %arg4) : (tensor<i32>, tensor<i32>) -> tensor<i1>
      "tf.Yield"(%1) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg5: tensor<*xi32>, %arg6: tensor<i32>):
      func.call @region2(%arg5) : (tensor<*xi32>) -> ()
      "tf.Yield"(%arg2, %arg3) : (tensor<i32>, tensor<i32>) -> ()
    }) : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    return
  }
}
