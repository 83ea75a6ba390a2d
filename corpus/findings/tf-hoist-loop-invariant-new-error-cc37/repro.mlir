// RUN: assay check %s
// END.
// pipeline: func.func(tf-hoist-loop-invariant)
// input: dense<0> : tensor<i32>
// input: dense<false> : tensor<i1>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i1>, %arg2: tensor<i32>) -> tensor<i32> {
    %0 = "tf.WhileRegion"(%arg2) <{is_stateless = false}> ({
    ^bb0(%arg3: tensor<i32>):
      "tf.Yield"(%arg1, %arg3) : (tensor<i1>, tensor<i32>) -> ()
    }, {
    ^bb0(%arg3: tensor<*xi32>):
      %1 = "tf.FloorDiv"(%arg2, %arg0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      "tf.Yield"(%1) : (tensor<i32>) -> ()
    }) : (tensor<i32>) -> tensor<i32>
    return %0 : tensor<i32>
  }
}
