// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<true> : tensor<i1>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: i1) {
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return
  ^bb2:  // pred: ^bb0
    return
  }
}
