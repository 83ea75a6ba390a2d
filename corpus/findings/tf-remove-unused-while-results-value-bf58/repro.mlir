// RUN: assay check %s
// END.
// pipeline: func.func(tf-remove-unused-while-results)
// input: dense<1> : tensor<i64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i64>) {
    tf_executor.graph {
      %output, %control = tf_executor.Enter %arg0 frame "main/while_0" : tensor<i64>
      %control_0 = tf_executor.island {
        %0 = "tf.Identity"(%output) : (tensor<i64>) -> tensor<i64>
        tf_executor.yield
      }
      %outputs, %control_1 = tf_executor.island(%control_0) {
        tf_executor.yield %output : tensor<i64>
      }
      tf_executor.fetch
    }
    return
  }
}
