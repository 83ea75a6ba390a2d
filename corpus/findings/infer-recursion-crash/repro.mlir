// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<1> : tensor<i32>
// input: dense<1> : tensor<i32>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @callee1(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> (tensor<i1>, tensor<i64>) {
    %0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %1 = "tf.Greater"(%arg2, %0) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %2:2 = "tf.If"(%1, %arg0, %arg1) <{else_branch = @branch3, is_stateless = false, then_branch = @branch2}> : (tensor<i1>, tensor<i32>, tensor<i32>) -> (tensor<i1>, tensor<i64>)
    return %2#0, %2#1 : tensor<i1>, tensor<i64>
  }
  func.func private @branch2(%arg0: tensor<i32>, %arg1: tensor<i32>) -> (tensor<i1>, tensor<i64>) {
    %0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %1:2 = "tf.StatefulPartitionedCall"(%arg0, %arg1, %0) <{config = "", config_proto = "", executor_type = "", f = @callee1}> : (tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i1>, tensor<i64>)
    return %1#0, %1#1 : tensor<i1>, tensor<i64>
  }
  func.func private @branch3(%arg0: tensor<i32>, %arg1: tensor<i32>) -> (tensor<i1>, tensor<i64>) {
    %0 = "tf.Const"() <{value = dense<1> : tensor<i64>}> : () -> tensor<i64>
    %1 = "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
    return %1, %0 : tensor<i1>, tensor<i64>
  }
}
