// input: dense<1.750000e+00> : tensor<f32>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<f32>, %arg1: tensor<i32>) -> (tensor<1xf32>, tensor<1xf32>, tensor<i32>) {
    %0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %1 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2:4 = "tf.While"(%0, %0, %1, %arg1) <{body = @body2, cond = @cond1, is_stateless = true}> : (tensor<i32>, tensor<i32>, tensor<1xf32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<1xf32>, tensor<i32>)
    %3 = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %4 = "tf.Fill"(%3, %arg0) : (tensor<1xi64>, tensor<f32>) -> tensor<1xf32>
    return %2#2, %4, %2#1 : tensor<1xf32>, tensor<1xf32>, tensor<i32>
  }
  func.func private @cond1(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<1xf32>, %arg3: tensor<i32>) -> tensor<i1> {
    %0 = "tf.Less"(%arg0, %arg3) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    return %0 : tensor<i1>
  }
  func.func private @body2(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<1xf32>, %arg3: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<1xf32>, tensor<i32>) {
    %0 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "tf.StopGradient"(%0) : (tensor<1xf32>) -> tensor<1xf32>
    %2 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %3 = "tf.AddV2"(%arg0, %2) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %4 = "tf.Identity"(%arg1) : (tensor<i32>) -> tensor<i32>
    return %3, %4, %1, %arg3 : tensor<i32>, tensor<i32>, tensor<1xf32>, tensor<i32>
  }
}
