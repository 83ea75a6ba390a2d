// input: dense<false> : tensor<i1>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<i1>) -> tensor<3xi64> {
    %0:2 = "tf.IfRegion"(%arg0) <{is_stateless = true}> ({
      %4 = "tf.Const"() <{value = dense<0> : tensor<3xi64>}> : () -> tensor<3xi64>
      %5 = "tf.Const"() <{value = dense<0> : tensor<i64>}> : () -> tensor<i64>
      %6 = "tf.Pack"(%5) <{axis = 0 : i64}> : (tensor<i64>) -> tensor<1xi64>
      "tf.Yield"(%4, %6) : (tensor<3xi64>, tensor<1xi64>) -> ()
    }, {
      %4 = "tf.Const"() <{value = dense<[6, 4, 9]> : tensor<3xi64>}> : () -> tensor<3xi64>
      %5 = "tf.Const"() <{value = dense<6> : tensor<1xi64>}> : () -> tensor<1xi64>
      "tf.Yield"(%4, %5) : (tensor<3xi64>, tensor<1xi64>) -> ()
    }) : (tensor<i1>) -> (tensor<*xi64>, tensor<*xi64>)
    %1 = "tf.Const"() <{value = dense<0> : tensor<1xi64>}> : () -> tensor<1xi64>
    %2 = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %3 = "tf.StridedSlice"(%0#0, %0#1, %1, %2) <{begin_mask = 1 : i64, ellipsis_mask = 0 : i64, end_mask = 1 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 0 : i64}> : (tensor<*xi64>, tensor<*xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi64>
    return %3 : tensor<3xi64>
  }
}
