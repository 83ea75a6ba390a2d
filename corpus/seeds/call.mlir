// input: dense<7> : tensor<1xi64>
// input: dense<[6, -6, -6]> : tensor<3xi64>
// input: dense<[[[6], [8], [-7]]]> : tensor<1x3x1xi64>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xi64>, %arg1: tensor<3xi64>, %arg2: tensor<1x3x1xi64>) -> tensor<1x?x1xi1> {
    %0 = "tf.PartitionedCall"(%arg0, %arg1, %arg2) <{config = "", config_proto = "", executor_type = "", f = @callee1}> : (tensor<1xi64>, tensor<3xi64>, tensor<1x3x1xi64>) -> tensor<1x?x?xi64>
    %1 = "tf.Less"(%0, %arg2) : (tensor<1x?x?xi64>, tensor<1x3x1xi64>) -> tensor<1x?x1xi1>
    return %1 : tensor<1x?x1xi1>
  }
  func.func private @callee1(%arg0: tensor<1xi64>, %arg1: tensor<3xi64>, %arg2: tensor<1x3x1xi64>) -> tensor<1x?x?xi64> {
    %0 = "tf.Einsum"(%arg0) <{equation = "a->a"}> : (tensor<1xi64>) -> tensor<*xi64>
    %1 = "tf.Einsum"(%arg1, %0) <{equation = "b,a->aba"}> : (tensor<3xi64>, tensor<*xi64>) -> tensor<*xi64>
    %2 = "tf.AddV2"(%arg2, %1) : (tensor<1x3x1xi64>, tensor<*xi64>) -> tensor<1x?x?xi64>
    return %2 : tensor<1x?x?xi64>
  }
}
