// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<(1.000000e+00,0.000000e+00)> : tensor<1x1x1xcomplex<f32>>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x1x1xcomplex<f32>>) -> tensor<?x1xcomplex<f32>> {
    %0 = "tf.Unpack"(%arg0) : (tensor<1x1x1xcomplex<f32>>) -> tensor<1x1xcomplex<f32>>
    %1 = "tf.Neg"(%0) : (tensor<1x1xcomplex<f32>>) -> tensor<?x1xcomplex<f32>>
    return %1 : tensor<?x1xcomplex<f32>>
  }
}
