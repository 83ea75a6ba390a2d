// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<false> : tensor<i1>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func private @branch2(%arg0: tensor<i1>, %arg1: tensor<i32>) {
    "tf.Assert"(%arg0, %arg1) : (tensor<i1>, tensor<i32>) -> ()
    return
  }
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<i32>) {
    %0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    "tf.Case"(%0, %arg0, %arg1) <{branches = [@branch2], is_stateless = false}> : (tensor<i32>, tensor<i1>, tensor<i32>) -> ()
    return
  }
}
