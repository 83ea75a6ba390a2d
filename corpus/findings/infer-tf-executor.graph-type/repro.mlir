// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main() {
    tf_executor.graph {
      %outputs, %control = tf_executor.island {
        %0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<1xbf16>}> : () -> tensor<*xbf16>
        tf_executor.yield %0 : tensor<*xbf16>
      }
      %control_0 = tf_executor.island wraps "func.call"(%outputs) <{callee = @region2}> : (tensor<*xbf16>) -> ()
      tf_executor.fetch
    }
    return
  }
  func.func private @region2(%arg0: tensor<*xbf16>) {
    return
  }
}
