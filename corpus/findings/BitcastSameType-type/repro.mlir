// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<1xui8>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xui8>) -> tensor<?xui8> {
    %0 = "tf.Bitcast"(%arg0) : (tensor<1xui8>) -> tensor<?xui8>
    return %0 : tensor<?xui8>
  }
}
