// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<> : tensor<0xi64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<?xi64>) -> tensor<i1> {
    %0 = "tf.ToBool"(%arg0) : (tensor<?xi64>) -> tensor<i1>
    return %0 : tensor<i1>
  }
}
