// input: dense<false> : tensor<i1>
// input: dense<false> : tensor<i1>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<i1>) -> (tensor<2xf16>, tensor<i32>, tensor<i32>) {
    %0:3 = tf_executor.graph {
      %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<1.000000e+00> : tensor<2xf16>}> : () -> tensor<2xf16>
      %outputs_0, %control_1 = tf_executor.island wraps "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
      %outputs_2, %control_3 = tf_executor.island {
        %1 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2xf16>}> : () -> tensor<2xf16>
        %2 = "tf.Select"(%outputs_0, %outputs, %1) : (tensor<i1>, tensor<2xf16>, tensor<2xf16>) -> tensor<2xf16>
        tf_executor.yield %2 : tensor<2xf16>
      }
      %control_4 = tf_executor.island wraps "tf.Assert"(%arg0, %outputs_2) : (tensor<i1>, tensor<2xf16>) -> ()
      %falseOutput, %trueOutput, %control_5 = tf_executor.Switch %arg0, %arg1 : tensor<i1>
      %outputs_6, %control_7 = tf_executor.island {
        %1 = "tf.Identity"(%falseOutput) : (tensor<i1>) -> tensor<i1>
        %2 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
        tf_executor.yield %2 : tensor<i32>
      }
      %outputs_8, %control_9 = tf_executor.island wraps "tf.Size"(%trueOutput) : (tensor<i1>) -> tensor<i32>
      %output, %value_index, %control_10 = tf_executor.Merge %outputs_6, %outputs_8 : tensor<i32>
      tf_executor.fetch %outputs_2, %output, %value_index, %control_4 : tensor<2xf16>, tensor<i32>, tensor<i32>, !tf_executor.control
    }
    return %0#0, %0#1, %0#2 : tensor<2xf16>, tensor<i32>, tensor<i32>
  }
}
