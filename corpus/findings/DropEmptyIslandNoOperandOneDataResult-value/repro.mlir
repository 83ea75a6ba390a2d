// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<true> : tensor<i1>
// input: dense<1> : tensor<i32>
// input: dense<1> : tensor<1xi32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<i32>, %arg2: tensor<1xi32>) -> tensor<i32> {
    %0 = tf_executor.graph {
      %falseOutput, %trueOutput, %control = tf_executor.Switch %arg0, %arg0 : tensor<i1>
      %outputs, %control_0 = tf_executor.island {
        %1 = "tf.Identity"(%falseOutput) : (tensor<i1>) -> tensor<i1>
        tf_executor.yield %arg2 : tensor<1xi32>
      }
      %output, %value_index, %control_1 = tf_executor.Merge %outputs, %arg1 : (tensor<1xi32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, !tf_executor.control)
      tf_executor.fetch %output : tensor<i32>
    }
    return %0 : tensor<i32>
  }
}
