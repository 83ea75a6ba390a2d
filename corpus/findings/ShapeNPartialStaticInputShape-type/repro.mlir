// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<[[[[true, true, true]], [[true, true, true]], [[true, true, true]], [[true, false, true]]], [[[true, true, true]], [[false, false, true]], [[true, true, true]], [[true, true, true]]]]> : tensor<2x4x1x3xi1>
// input: dense<true> : tensor<i1>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<?x?x1x?xi1>, %arg1: tensor<i1>) -> tensor<*xi32> {
    %0:2 = "tf.ShapeN"(%arg0, %arg1) : (tensor<?x?x1x?xi1>, tensor<i1>) -> (tensor<?xi32>, tensor<*xi32>)
    return %0#1 : tensor<*xi32>
  }
}
