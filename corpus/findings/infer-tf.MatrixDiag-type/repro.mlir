// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<> : tensor<3x0xi64>
// input: dense<3> : tensor<i32>
// input: dense<0> : tensor<i32>
// input: dense<1> : tensor<i64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<3x0xi64>, %arg1: tensor<i32>, %arg2: tensor<i32>, %arg3: tensor<i64>) -> tensor<?x?xi64> {
    %0 = "tf.Const"() <{value = dense<[2, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
    %1 = "tf.MatrixDiagV3"(%arg0, %0, %arg2, %arg1, %arg3) : (tensor<3x0xi64>, tensor<2xi32>, tensor<i32>, tensor<i32>, tensor<i64>) -> tensor<?x?xi64>
    return %1 : tensor<?x?xi64>
  }
}
