// RUN: assay check %s
// END.
// pipeline: func.func(tf-einsum)
// input: dense<1.000000e+00> : tensor<1xf64>
// input: dense<1.000000e+00> : tensor<1x1x2xf64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xf64>, %arg1: tensor<1x1x2xf64>) -> tensor<1x1x2xf64> {
    %0 = "tf.Einsum"(%arg1, %arg0) <{equation = "abc,b->abc"}> : (tensor<1x1x2xf64>, tensor<1xf64>) -> tensor<1x1x2xf64>
    return %0 : tensor<1x1x2xf64>
  }
}
