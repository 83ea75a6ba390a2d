// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<true> : tensor<i1>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i1>) {
    tf_executor.graph {
      %output, %token, %control = tf_executor.NextIteration.Source : tensor<1x?x1xf32>
      %output_0, %control_1 = tf_executor.Enter %arg0 frame "main/while_0" : tensor<i1>
      %outputs, %control_2 = tf_executor.island wraps "tf.Cast"(%output) : (tensor<1x?x1xf32>) -> tensor<?x?x?xf32>
      %outputs_3, %control_4 = tf_executor.island {
        tf_executor.yield %output_0 : tensor<i1>
      }
      %outputs_5, %control_6 = tf_executor.island {
        %0 = func.call @region2(%outputs_3, %outputs) : (tensor<i1>, tensor<?x?x?xf32>) -> tensor<1x?x1xf32>
        tf_executor.yield %0 : tensor<1x?x1xf32>
      }
      tf_executor.NextIteration.Sink[%token] %outputs_5 : tensor<1x?x1xf32>
      tf_executor.fetch
    }
    return
  }
  func.func private @region2(%arg0: tensor<i1>, %arg1: tensor<?x?x?xf32>) -> tensor<1x?x1xf32> {
    %0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<1x1x1xf32>}> : () -> tensor<1x?x1xf32>
    return %0 : tensor<1x?x1xf32>
  }
}
