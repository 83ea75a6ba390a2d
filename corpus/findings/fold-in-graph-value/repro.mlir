// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<false> : tensor<i1>
// input: dense<1.000000e+00> : tensor<bf16>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<bf16>, %arg2: tensor<i32>) -> tensor<i32> {
    %0 = tf_executor.graph {
      %falseOutput, %trueOutput, %control = tf_executor.Switch %arg1, %arg0 : (tensor<bf16>, tensor<i1>) -> (tensor<bf16>, tensor<?x?xbf16>, !tf_executor.control)
      %outputs, %control_0 = tf_executor.island wraps "tf.Rank"(%trueOutput) : (tensor<?x?xbf16>) -> tensor<i32>
      %output, %value_index, %control_1 = tf_executor.Merge %outputs, %arg2 : tensor<i32>
      tf_executor.fetch %value_index : tensor<i32>
    }
    return %0 : tensor<i32>
  }
}
