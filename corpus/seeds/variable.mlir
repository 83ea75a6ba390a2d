// input: dense<[[1.750000e+00, 5.000000e+00, 1.500000e+00, 3.000000e+00]]> : tensor<1x4xf32>
// input: dense<[[8], [5], [6], [4]]> : tensor<4x1xi64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x?xf32>, %arg1: tensor<?x?xi64>) -> (tensor<?x?xi64>, tensor<?x2xi64>) {
    %0 = "tf.Const"() <{value = dense<2> : tensor<1x2xi64>}> : () -> tensor<1x2xi64>
    %1 = "tf.VarHandleOp"() <{container = "", shared_name = "v23"}> : () -> tensor<!tf_type.resource<tensor<?x2xi64>>>
    "tf.AssignVariableOp"(%1, %0) <{validate_shape = false}> : (tensor<!tf_type.resource<tensor<?x2xi64>>>, tensor<1x2xi64>) -> ()
    %2 = "tf.Where"(%arg0) : (tensor<1x?xf32>) -> tensor<?x2xi64>
    %3 = "tf.Minimum"(%2, %arg1) : (tensor<?x2xi64>, tensor<?x?xi64>) -> tensor<?x2xi64>
    %4 = "tf.Abs"(%3) : (tensor<?x2xi64>) -> tensor<?x2xi64>
    %5 = "tf.Cast"(%1) : (tensor<!tf_type.resource<tensor<?x2xi64>>>) -> tensor<!tf_type.resource>
    "tf.AssignVariableOp"(%5, %4) <{validate_shape = false}> : (tensor<!tf_type.resource>, tensor<?x2xi64>) -> ()
    %6 = "tf.Const"() <{value = dense<[[3], [-3], [-1], [8]]> : tensor<4x1xi64>}> : () -> tensor<4x1xi64>
    %7 = "tf.Sub"(%6, %2) : (tensor<4x1xi64>, tensor<?x2xi64>) -> tensor<?x2xi64>
    %8 = "tf.ReadVariableOp"(%1) : (tensor<!tf_type.resource<tensor<?x2xi64>>>) -> tensor<?x?xi64>
    return %8, %7 : tensor<?x?xi64>, tensor<?x2xi64>
  }
}
