// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<i64>
// input: dense<1> : tensor<1xi64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @branch1(%arg0: tensor<i64>, %arg1: tensor<1xi64>) {
    %0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %1 = "tf.VarHandleOp"() <{shared_name = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"}> : () -> tensor<!tf_type.resource<tensor<*xi64>>>
    "tf.AssignVariableOp"(%1, %arg1) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<*xi64>>>, tensor<1xi64>) -> ()
    "tf.Case"(%0, %1, %arg0) <{branches = [@branch3], is_stateless = false}> : (tensor<i32>, tensor<!tf_type.resource<tensor<*xi64>>>, tensor<i64>) -> ()
    "tf.AssignSubVariableOp"(%1, %arg0) : (tensor<!tf_type.resource<tensor<*xi64>>>, tensor<i64>) -> ()
    return
  }
  func.func private @branch3(%arg0: tensor<!tf_type.resource<tensor<*xi64>>>, %arg1: tensor<i64>) {
    "tf.AssignVariableOp"(%arg0, %arg1) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<*xi64>>>, tensor<i64>) -> ()
    return
  }
}
