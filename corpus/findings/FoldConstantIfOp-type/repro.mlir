// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<1x1xui64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func private @branch2(%arg0: tensor<1x1xui64>) -> tensor<1x1xui64> {
    return %arg0 : tensor<1x1xui64>
  }
  func.func private @branch3(%arg0: tensor<*xui64>) -> tensor<1xui64> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<1xui64>}> : () -> tensor<1xui64>
    return %0 : tensor<1xui64>
  }
  func.func @main(%arg0: tensor<1x1xui64>) -> tensor<*xui64> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<1xui16>}> : () -> tensor<1xui16>
    %1 = "tf.If"(%0, %arg0) <{else_branch = @branch3, is_stateless = false, then_branch = @branch2}> : (tensor<1xui16>, tensor<1x1xui64>) -> tensor<*xui64>
    return %1 : tensor<*xui64>
  }
}
