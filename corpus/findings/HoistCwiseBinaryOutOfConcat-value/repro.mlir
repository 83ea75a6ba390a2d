// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<bf16>
// input: dense<1.000000e+00> : tensor<1x1x1xbf16>
// input: dense<1.000000e+00> : tensor<bf16>
// input: dense<1.000000e+00> : tensor<1x1x1xbf16>
// input: dense<1.000000e+00> : tensor<1x1x1xbf16>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<bf16>, %arg1: tensor<1x1x1xbf16>, %arg2: tensor<bf16>, %arg3: tensor<1x1x1xbf16>, %arg4: tensor<1x1x1xbf16>) -> tensor<1x1x3xbf16> {
    %0 = "tf.Sub"(%arg0, %arg1) : (tensor<bf16>, tensor<1x1x1xbf16>) -> tensor<1x1x1xbf16>
    %1 = "tf.Sub"(%arg2, %arg3) : (tensor<bf16>, tensor<1x1x1xbf16>) -> tensor<1x1x1xbf16>
    %2 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
    %3 = "tf.ConcatV2"(%0, %1, %arg4, %2) : (tensor<1x1x1xbf16>, tensor<1x1x1xbf16>, tensor<1x1x1xbf16>, tensor<i32>) -> tensor<1x1x3xbf16>
    return %3 : tensor<1x1x3xbf16>
  }
}
