// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i32>) {
    tf_executor.graph {
      %output, %token, %control = tf_executor.NextIteration.Source : tensor<*xi64>
      %output_0, %token_1, %control_2 = tf_executor.NextIteration.Source : tensor<*xi32>
      %output_3, %value_index, %control_4 = tf_executor.Merge %output_0 : (tensor<*xi32>) -> (tensor<*xi32>, tensor<i32>, !tf_executor.control)
      %output_5, %control_6 = tf_executor.Enter %arg0 frame "main/while_0" : tensor<i32>
      %outputs, %control_7 = tf_executor.island(%control_4) {
        %0 = "tf.Less"(%output_3, %output_5) : (tensor<*xi32>, tensor<i32>) -> tensor<i1>
        tf_executor.yield %0 : tensor<i1>
      }
      %falseOutput, %trueOutput, %control_8 = tf_executor.Switch %output, %outputs : tensor<*xi64>
      %outputs_9, %control_10 = tf_executor.island {
        %0 = tf_executor.graph {
          %outputs_13, %control_14 = tf_executor.island wraps "tf.OnesLike"(%trueOutput) : (tensor<*xi64>) -> tensor<?xi64>
          tf_executor.fetch %outputs_13 : tensor<?xi64>
        }
        %1 = "tf.OnesLike"(%0) : (tensor<?xi64>) -> tensor<1xi64>
        tf_executor.yield %1 : tensor<1xi64>
      }
      %outputs_11:2, %control_12 = tf_executor.island(%control_10) {
        %0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<*xi32>
        %1 = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<*xi64>
        tf_executor.yield %1, %0 : tensor<*xi64>, tensor<*xi32>
      }
      tf_executor.NextIteration.Sink[%token] %outputs_11#0 : tensor<*xi64>
      tf_executor.NextIteration.Sink[%token_1] %outputs_11#1 : tensor<*xi32>
      tf_executor.fetch
    }
    return
  }
}
