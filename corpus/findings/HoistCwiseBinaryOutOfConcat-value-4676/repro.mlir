// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<1x1x1xbf16>
// input: dense<1.000000e+00> : tensor<1x1x1xbf16>
// input: dense<1.000000e+00> : tensor<1x1x1xbf16>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x1x1xbf16>, %arg1: tensor<1x1x1xbf16>, %arg2: tensor<1x1x1xbf16>) -> tensor<1x1x3xbf16> {
    %0 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<bf16>}> : () -> tensor<bf16>
    %1 = "tf.RealDiv"(%arg0, %0) : (tensor<1x1x1xbf16>, tensor<bf16>) -> tensor<1x1x1xbf16>
    %2 = "tf.RealDiv"(%arg1, %0) : (tensor<1x1x1xbf16>, tensor<bf16>) -> tensor<1x1x1xbf16>
    %3 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
    %4 = "tf.ConcatV2"(%1, %2, %arg2, %3) : (tensor<1x1x1xbf16>, tensor<1x1x1xbf16>, tensor<1x1x1xbf16>, tensor<i32>) -> tensor<1x1x3xbf16>
    return %4 : tensor<1x1x3xbf16>
  }
}
