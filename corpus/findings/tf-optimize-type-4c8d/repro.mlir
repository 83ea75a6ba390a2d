// RUN: assay check %s
// END.
// pipeline: func.func(tf-optimize)
// input: dense<1.000000e+00> : tensor<3xf32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<3xf32>) -> tensor<3xcomplex<f32>> {
    %0 = "tf.Cast"(%arg0) : (tensor<3xf32>) -> tensor<3xcomplex<f32>>
    %1 = "tf.FFT"(%0) : (tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>>
    return %1 : tensor<3xcomplex<f32>>
  }
}
