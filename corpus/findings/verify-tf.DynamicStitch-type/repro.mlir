// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<i32>
// input: dense<1> : tensor<i32>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<5xi32> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %1 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %2 = "tf.Snapshot"(%1) : (tensor<i32>) -> tensor<i32>
    %3 = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
    %4 = "tf.DynamicStitch"(%0, %2, %3, %arg1, %arg0, %arg2) : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<5xi32>
    return %4 : tensor<5xi32>
  }
}
