// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<1x1xf32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x1xf32>) -> tensor<?x?xf32> {
    %0 = "tf.Abs"(%arg0) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    %1 = "tf.Abs"(%0) : (tensor<1x1xf32>) -> tensor<?x?xf32>
    return %1 : tensor<?x?xf32>
  }
}
