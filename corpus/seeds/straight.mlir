// input: dense<8> : tensor<i8>
// input: dense<1> : tensor<i64>
// input: dense<[2, 9]> : tensor<2xi32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i8>, %arg1: tensor<i64>, %arg2: tensor<2xi32>) -> (tensor<0xi32>, tensor<i64>, tensor<1xi32>, tensor<1xi32>) {
    %0 = "tf.Const"() <{value = dense<> : tensor<0xi32>}> : () -> tensor<0xi32>
    %1 = "tf.Fill"(%0, %arg0) : (tensor<0xi32>, tensor<i8>) -> tensor<i8>
    %2 = "tf.Shape"(%1) : (tensor<i8>) -> tensor<0xi32>
    %3 = "tf.Const"() <{value = dense<> : tensor<0xi64>}> : () -> tensor<0xi64>
    %4 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %5 = "tf.GatherV2"(%2, %3, %4) <{batch_dims = 0 : i64}> : (tensor<0xi32>, tensor<0xi64>, tensor<i32>) -> tensor<0xi32>
    %6 = "tf.Reshape"(%arg1, %5) : (tensor<i64>, tensor<0xi32>) -> tensor<i64>
    %7 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
    %8:2 = "tf.Split"(%7, %arg2) : (tensor<i32>, tensor<2xi32>) -> (tensor<1xi32>, tensor<1xi32>)
    return %2, %6, %8#0, %8#1 : tensor<0xi32>, tensor<i64>, tensor<1xi32>, tensor<1xi32>
  }
}
