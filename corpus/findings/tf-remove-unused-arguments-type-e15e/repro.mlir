// RUN: assay check %s
// END.
// pipeline: tf-remove-unused-arguments
// input: dense<1> : tensor<i64>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func private @branch4(%arg0: tensor<i64>) {
    return
  }
  func.func @main(%arg0: tensor<i64>, %arg1: tensor<i32>) {
    "tf.Case"(%arg1, %arg0) <{branches = [@branch4], is_stateless = false}> : (tensor<i32>, tensor<i64>) -> ()
    return
  }
}
