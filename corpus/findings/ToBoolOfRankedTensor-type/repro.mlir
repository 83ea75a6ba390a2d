// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<> : tensor<0xf32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<0xf32>) -> tensor<*xi1> {
    %0 = "tf.ToBool"(%arg0) : (tensor<0xf32>) -> tensor<*xi1>
    return %0 : tensor<*xi1>
  }
}
