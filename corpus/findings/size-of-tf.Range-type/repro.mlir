// RUN: assay check %s
// END.
// pipeline: canonicalize
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main() -> tensor<3xbf16> {
    %0 = "tf.Const"() <{value = dense<-1.023440e+00> : tensor<bf16>}> : () -> tensor<bf16>
    %1 = "tf.Const"() <{value = dense<-4.031250e+00> : tensor<bf16>}> : () -> tensor<bf16>
    %2 = "tf.Const"() <{value = dense<-1.000000e+00> : tensor<bf16>}> : () -> tensor<bf16>
    %3 = "tf.Range"(%0, %1, %2) : (tensor<bf16>, tensor<bf16>, tensor<bf16>) -> tensor<3xbf16>
    return %3 : tensor<3xbf16>
  }
}
