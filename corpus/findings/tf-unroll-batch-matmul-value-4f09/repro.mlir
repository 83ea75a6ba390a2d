// RUN: assay check %s
// END.
// pipeline: func.func(tf-unroll-batch-matmul)
// input: dense<(1.000000e+00,0.000000e+00)> : tensor<1x1xcomplex<f32>>
// input: dense<(1.000000e+00,1.000000e+00)> : tensor<1x1xcomplex<f32>>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x1xcomplex<f32>>, %arg1: tensor<1x1xcomplex<f32>>) -> tensor<1x1xcomplex<f32>> {
    %0 = "tf.BatchMatMulV3"(%arg0, %arg1) <{adj_y = true}> : (tensor<1x1xcomplex<f32>>, tensor<1x1xcomplex<f32>>) -> tensor<1x1xcomplex<f32>>
    return %0 : tensor<1x1xcomplex<f32>>
  }
}
