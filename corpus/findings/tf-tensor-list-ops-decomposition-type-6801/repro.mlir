// RUN: assay check %s
// END.
// pipeline: tf-tensor-list-ops-decomposition
// input: dense<1> : tensor<1x1x1x1xi32>
// input: dense<1> : tensor<1x1x1x1xi32>
// input: dense<1> : tensor<1x1x1x1xi32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<1x1x1x1xi32>, %arg2: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32> {
    %0:4 = "tf.PartitionedCall"(%arg0, %arg1, %arg2) <{f = @callee1}> : (tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>) -> (tensor<i32>, tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>)
    return %0#2 : tensor<1x1x1x1xi32>
  }
  func.func private @callee1(%arg0: tensor<1x?x?x?xi32>, %arg1: tensor<1x1x1x1xi32>, %arg2: tensor<1x1x1x1xi32>) -> (tensor<i32>, tensor<?x1x1x?xi32>, tensor<1x1x1x?xi32>, tensor<1x?x?x?xi32>) {
    %true = arith.constant true
    cf.cond_br %true, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %0 = "tf.Const"() <{value = dense<1> : tensor<1x1x1x1xi32>}> : () -> tensor<1x1x1x?xi32>
    %1 = "tf.Const"() <{value = dense<1> : tensor<1x1x1x1xi32>}> : () -> tensor<?x1x1x?xi32>
    %2 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    cf.br ^bb3(%2, %1, %0, %arg0 : tensor<i32>, tensor<?x1x1x?xi32>, tensor<1x1x1x?xi32>, tensor<1x?x?x?xi32>)
  ^bb2:  // pred: ^bb0
    %3 = "tf.Const"() <{value = dense<1> : tensor<1x1x1x1xi32>}> : () -> tensor<1x1x1x?xi32>
    %4 = "tf.Const"() <{value = dense<1> : tensor<1x1x1x1xi32>}> : () -> tensor<?x1x1x?xi32>
    %5 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    cf.br ^bb3(%5, %4, %3, %arg0 : tensor<i32>, tensor<?x1x1x?xi32>, tensor<1x1x1x?xi32>, tensor<1x?x?x?xi32>)
  ^bb3(%6: tensor<i32>, %7: tensor<?x1x1x?xi32>, %8: tensor<1x1x1x?xi32>, %9: tensor<1x?x?x?xi32>):  // 2 preds: ^bb1, ^bb2
    return %6, %7, %8, %9 : tensor<i32>, tensor<?x1x1x?xi32>, tensor<1x1x1x?xi32>, tensor<1x?x?x?xi32>
  }
}
