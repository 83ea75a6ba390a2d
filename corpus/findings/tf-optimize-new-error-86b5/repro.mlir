// RUN: assay check %s
// END.
// pipeline: func.func(tf-optimize)
// input: dense<1> : tensor<1x1x1x1x1xi8>
// input: dense<[2, 2, 2, 1, 2, 2]> : tensor<6xi32>
// input: dense<2> : tensor<5xi64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x1x1x1x?xi8>, %arg1: tensor<6xi32>, %arg2: tensor<5xi64>) -> tensor<2x2x2x2x2xi8> {
    %0 = "tf.BroadcastTo"(%arg0, %arg1) : (tensor<1x1x1x1x?xi8>, tensor<6xi32>) -> tensor<2x2x2x1x2x2xi8>
    %1 = "tf.Reshape"(%0, %arg2) : (tensor<2x2x2x1x2x2xi8>, tensor<5xi64>) -> tensor<2x2x2x2x2xi8>
    return %1 : tensor<2x2x2x2x2xi8>
  }
}
