// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<[0xFF800000, 1.000000e+00, 1.000000e+00]> : tensor<3xf32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<3xf32>) -> tensor<3xf32> {
    %0 = "tf.Const"() <{value = dense<[0.000000e+00, 0.000000e+00, -0.000000e+00]> : tensor<3xf32>}> : () -> tensor<3xf32>
    %1 = "tf.MulNoNan"(%arg0, %0) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
    return %1 : tensor<3xf32>
  }
}
