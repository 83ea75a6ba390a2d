// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<i8>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i8>) -> tensor<*xi8> {
    %0 = "tf.AddN"(%arg0) : (tensor<i8>) -> tensor<*xi8>
    return %0 : tensor<*xi8>
  }
}
