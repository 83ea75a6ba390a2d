// input: dense<[7.500000e-01, 0.000000e+00]> : tensor<2xf64>
// input: dense<[[8.000000e+00, 1.000000e+00], [2.250000e+00, 9.000000e+00]]> : tensor<2x2xf64>
// input: dense<[[-2.500000e-01, -4.000000e+00, 2.000000e+00, 2.500000e-01], [1.750000e+00, 5.000000e-01, 8.000000e+00, 2.000000e+00], [1.250000e+00, 5.000000e-01, -5.000000e-01, 0.000000e+00]]> : tensor<3x4xf64>
// input: dense<2> : tensor<i32>
// input: dense<false> : tensor<i1>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<2xf64>, %arg1: tensor<2x2xf64>, %arg2: tensor<3x4xf64>, %arg3: tensor<i32>, %arg4: tensor<i1>) -> (tensor<2x?xf64>, tensor<?x?xf64>, tensor<i32>) {
    %0 = "tf.MatrixDiag"(%arg0) : (tensor<2xf64>) -> tensor<2x2xf64>
    %1 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %2:4 = "tf.WhileRegion"(%1, %0, %arg1, %arg2) <{is_stateless = true, shape_invariant}> ({
    ^bb0(%arg5: tensor<i32>, %arg6: tensor<?x2xf64>, %arg7: tensor<?x2xf64>, %arg8: tensor<?x?xf64>):
      %3 = "tf.Less"(%arg5, %arg3) : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %4 = "tf.LogicalAnd"(%3, %arg4) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      "tf.Yield"(%4) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg5: tensor<i32>, %arg6: tensor<?x2xf64>, %arg7: tensor<?x2xf64>, %arg8: tensor<?x?xf64>):
      %3 = "tf.MulNoNan"(%arg7, %arg6) : (tensor<?x2xf64>, tensor<?x2xf64>) -> tensor<2x2xf64>
      %4 = "tf.Sign"(%3) : (tensor<2x2xf64>) -> tensor<2x2xf64>
      %5 = "tf.Const"() <{value = dense<[3, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
      %6 = "tf.BroadcastTo"(%arg8, %5) : (tensor<?x?xf64>, tensor<2xi32>) -> tensor<3x4xf64>
      %7 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
      %8 = "tf.AddV2"(%arg5, %7) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      %9 = "tf.Identity"(%arg6) : (tensor<?x2xf64>) -> tensor<2x2xf64>
      "tf.Yield"(%8, %9, %4, %6) : (tensor<i32>, tensor<2x2xf64>, tensor<2x2xf64>, tensor<3x4xf64>) -> ()
    }) : (tensor<i32>, tensor<2x2xf64>, tensor<2x2xf64>, tensor<3x4xf64>) -> (tensor<i32>, tensor<2x2xf64>, tensor<2x?xf64>, tensor<?x?xf64>)
    return %2#2, %2#3, %2#0 : tensor<2x?xf64>, tensor<?x?xf64>, tensor<i32>
  }
}
