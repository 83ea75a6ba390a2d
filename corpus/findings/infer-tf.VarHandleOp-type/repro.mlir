// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<1> : tensor<i32>
// input: dense<1> : tensor<1x1xi32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<1x1xi32>) {
    %0 = "tf.VarHandleOp"() <{shared_name = "v27"}> : () -> tensor<!tf_type.resource<tensor<*xi32>>>
    "tf.AssignVariableOp"(%0, %arg1) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<*xi32>>>, tensor<1x1xi32>) -> ()
    "tf.AssignVariableOp"(%0, %arg0) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<*xi32>>>, tensor<i32>) -> ()
    return
  }
}
