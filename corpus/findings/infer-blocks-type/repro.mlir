// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<1> : tensor<i64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func private @callee3(%arg0: tensor<*xi64>) -> tensor<*xi64> {
    %false = arith.constant false
    cf.cond_br %false, ^bb1(%arg0 : tensor<*xi64>), ^bb2
  ^bb1(%0: tensor<*xi64>):  // pred: ^bb0
    %1 = "tf.Const"() <{value = dense<1> : tensor<i64>}> : () -> tensor<*xi64>
    cf.br ^bb3(%1 : tensor<*xi64>)
  ^bb2:  // pred: ^bb0
    %2 = "tf.Const"() <{value = dense<1> : tensor<i64>}> : () -> tensor<*xi64>
    cf.br ^bb3(%2 : tensor<*xi64>)
  ^bb3(%3: tensor<*xi64>):  // 2 preds: ^bb1, ^bb2
    return %3 : tensor<*xi64>
  }
  func.func @main(%arg0: tensor<i64>) -> tensor<i64> {
    %0 = "tf.PartitionedCall"(%arg0) <{f = @callee3}> : (tensor<i64>) -> tensor<i64>
    return %0 : tensor<i64>
  }
}
