// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<1xf32>
// input: dense<1.000000e+00> : tensor<1xf32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<?xf32>, %arg1: tensor<1xf32>) -> tensor<?xi1> {
    %0 = "tf.Const"() <{value = dense<3> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "tf.Tile"(%arg1, %0) : (tensor<1xf32>, tensor<1xi64>) -> tensor<3xf32>
    %2 = "tf.Greater"(%arg0, %1) : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xi1>
    return %2 : tensor<?xi1>
  }
}
