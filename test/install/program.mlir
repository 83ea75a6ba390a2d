func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %0 = "tf.Neg"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  %1 = "tf.Neg"(%0) : (tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
