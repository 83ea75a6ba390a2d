// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i32>) {
    tf_executor.graph {
      %output, %control = tf_executor.Enter %arg0 frame "main/while_0" : tensor<i32>
      %output_0, %control_1 = tf_executor.Enter %arg0 frame "main/while_0" : tensor<i32>
      %control_2 = tf_executor.island {
        %0 = "tf.Identity"(%output) : (tensor<i32>) -> tensor<i32>
        tf_executor.yield
      }
      %outputs, %control_3 = tf_executor.island(%control_2) wraps "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
      %outputs_4, %control_5 = tf_executor.island wraps "tf.AddV2"(%output_0, %outputs) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      tf_executor.fetch
    }
    return
  }
}
