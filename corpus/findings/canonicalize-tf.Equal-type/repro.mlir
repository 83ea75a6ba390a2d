// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<1xui16>
// input: dense<1> : tensor<ui16>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xui16>, %arg1: tensor<ui16>) -> tensor<?xi1> {
    %0 = "tf.Equal"(%arg0, %arg1) <{incompatible_shape_error = false}> : (tensor<1xui16>, tensor<ui16>) -> tensor<?xi1>
    return %0 : tensor<?xi1>
  }
}
