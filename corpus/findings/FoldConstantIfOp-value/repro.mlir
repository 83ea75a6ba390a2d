// RUN: assay check %s
// END.
// pipeline: canonicalize
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func private @branch5() -> tensor<1x1xi64> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<1x1xi64>}> : () -> tensor<1x1xi64>
    return %0 : tensor<1x1xi64>
  }
  func.func private @branch6() -> tensor<1x1xi64> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<1x1xi64>}> : () -> tensor<1x1xi64>
    return %0 : tensor<1x1xi64>
  }
  func.func @main() -> tensor<1x1xi64> {
    %0 = "tf.Const"() <{value = dense<false> : tensor<1xi1>}> : () -> tensor<1xi1>
    %1 = "tf.If"(%0) <{else_branch = @branch6, is_stateless = false, then_branch = @branch5}> : (tensor<1xi1>) -> tensor<1x1xi64>
    return %1 : tensor<1x1xi64>
  }
}
