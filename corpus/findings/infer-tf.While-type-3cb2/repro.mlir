// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<1> : tensor<1xi32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func private @cond1(%arg0: tensor<*xi32>) -> tensor<i1> {
    %0 = "tf.Const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
    return %0 : tensor<i1>
  }
  func.func private @body2(%arg0: tensor<*xi32>) -> tensor<i32> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    return %0 : tensor<i32>
  }
  func.func @main(%arg0: tensor<1xi32>) {
    %0 = "tf.While"(%arg0) <{body = @body2, cond = @cond1, is_stateless = false, shape_invariant}> : (tensor<1xi32>) -> tensor<*xi32>
    return
  }
}
