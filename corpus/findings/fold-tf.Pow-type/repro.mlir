// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<bf16>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<*xbf16>) -> tensor<*xbf16> {
    %0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<1xbf16>}> : () -> tensor<1xbf16>
    %1 = "tf.Pow"(%arg0, %0) : (tensor<*xbf16>, tensor<1xbf16>) -> tensor<*xbf16>
    return %1 : tensor<*xbf16>
  }
}
