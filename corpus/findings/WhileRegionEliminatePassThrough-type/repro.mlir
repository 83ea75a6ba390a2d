// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<false> : tensor<i1>
// input: dense<true> : tensor<i1>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<i1>, %arg2: tensor<*xi32>) -> tensor<i32> {
    %0:2 = "tf.WhileRegion"(%arg1, %arg2) <{is_stateless = false}> ({
    ^bb0(%arg3: tensor<i1>, %arg4: tensor<*xi32>):
      "tf.Yield"(%arg3, %arg3, %arg4) : (tensor<i1>, tensor<i1>, tensor<*xi32>) -> ()
    }, {
    ^bb0(%arg3: tensor<i1>, %arg4: tensor<i32>):
      "tf.Yield"(%arg0, %arg4) : (tensor<i1>, tensor<i32>) -> ()
    }) : (tensor<i1>, tensor<*xi32>) -> (tensor<i1>, tensor<i32>)
    return %0#1 : tensor<i32>
  }
}
