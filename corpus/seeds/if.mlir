// input: dense<(2.250000e+00,4.000000e+00)> : tensor<1xcomplex<f32>>
// input: dense<true> : tensor<i1>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1xcomplex<f32>>, %arg1: tensor<i1>) -> tensor<*xcomplex<f32>> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
    %2 = "tf.UnsortedSegmentSum"(%arg0, %0, %1) : (tensor<1xcomplex<f32>>, tensor<1xi32>, tensor<i32>) -> tensor<?xcomplex<f32>>
    %3:2 = "tf.If"(%arg1, %arg0, %2) <{else_branch = @branch2, is_stateless = true, then_branch = @branch1}> : (tensor<i1>, tensor<1xcomplex<f32>>, tensor<?xcomplex<f32>>) -> (tensor<*xcomplex<f32>>, tensor<?xcomplex<f32>>)
    return %3#0 : tensor<*xcomplex<f32>>
  }
  func.func private @branch1(%arg0: tensor<*xcomplex<f32>>, %arg1: tensor<?xcomplex<f32>>) -> (tensor<complex<f32>>, tensor<*xcomplex<f32>>) {
    %0 = "tf.Const"() <{value = dense<(6.000000e+00,0.000000e+00)> : tensor<complex<f32>>}> : () -> tensor<complex<f32>>
    return %0, %arg0 : tensor<complex<f32>>, tensor<*xcomplex<f32>>
  }
  func.func private @branch2(%arg0: tensor<1xcomplex<f32>>, %arg1: tensor<?xcomplex<f32>>) -> (tensor<*xcomplex<f32>>, tensor<1xcomplex<f32>>) {
    %0 = "tf.Const"() <{value = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
    %1 = "tf.Const"() <{value = dense<1> : tensor<i64>}> : () -> tensor<i64>
    %2 = "tf.UnsortedSegmentSum"(%arg1, %0, %1) : (tensor<?xcomplex<f32>>, tensor<4xi32>, tensor<i64>) -> tensor<*xcomplex<f32>>
    return %2, %arg0 : tensor<*xcomplex<f32>>, tensor<1xcomplex<f32>>
  }
}
