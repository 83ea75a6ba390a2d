// input: dense<[49.0, 103.0, 1.0e-39, 3.4e38]> : tensor<4xf32>
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Reciprocal"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Reciprocal"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
