// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<1.000000e+00> : tensor<3x1x3x2xbf16>
// input: dense<1.000000e+00> : tensor<2x1xbf16>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<?x?x?x?xbf16>, %arg1: tensor<?x1xbf16>) -> tensor<*xi1> {
    %0 = "tf.NotEqual"(%arg1, %arg0) <{incompatible_shape_error = false}> : (tensor<?x1xbf16>, tensor<?x?x?x?xbf16>) -> tensor<*xi1>
    return %0 : tensor<*xi1>
  }
}
