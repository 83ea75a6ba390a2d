// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<true> : tensor<i1>
// input: dense<true> : tensor<i1>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func private @branch4(%arg0: tensor<i1>) {
    return
  }
  func.func private @branch5(%arg0: tensor<i1>) {
    "tf.IfRegion"(%arg0) <{is_stateless = false}> ({
      "tf.Yield"() : () -> ()
    }, {
      "tf.Yield"() : () -> ()
    }) : (tensor<i1>) -> ()
    return
  }
  func.func @main(%arg0: tensor<*xi1>, %arg1: tensor<i1>) {
    "tf.If"(%arg1, %arg0) <{else_branch = @branch5, is_stateless = false, then_branch = @branch4}> : (tensor<i1>, tensor<*xi1>) -> ()
    return
  }
}
