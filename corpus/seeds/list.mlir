module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main() -> (tensor<1x2x4x2xui8>, tensor<i32>, tensor<*xui8>) {
    %0 = "tf.Const"() <{value = dense<2> : tensor<1x2x4x2xui8>}> : () -> tensor<1x2x4x2xui8>
    %1 = "tf.Const"() <{value = dense<255> : tensor<ui8>}> : () -> tensor<ui8>
    %2 = "tf.Sub"(%0, %1) : (tensor<1x2x4x2xui8>, tensor<ui8>) -> tensor<1x2x4x2xui8>
    %3 = "tf.Const"() <{value = dense<[1, 2, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
    %4 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
    %5 = "tf.TensorListReserve"(%3, %4) : (tensor<4xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<1x2x4x2xui8>>>
    %6 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %7 = "tf.TensorListSetItem"(%5, %6, %2) <{resize_if_index_out_of_bounds = false}> : (tensor<!tf_type.variant<tensor<1x2x4x2xui8>>>, tensor<i32>, tensor<1x2x4x2xui8>) -> tensor<!tf_type.variant<tensor<1x2x4x2xui8>>>
    %8 = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
    %9 = "tf.TensorListSetItem"(%7, %8, %2) <{resize_if_index_out_of_bounds = true}> : (tensor<!tf_type.variant<tensor<1x2x4x2xui8>>>, tensor<i32>, tensor<1x2x4x2xui8>) -> tensor<!tf_type.variant<tensor<1x2x4x2xui8>>>
    %10 = "tf.TensorListLength"(%9) : (tensor<!tf_type.variant<tensor<1x2x4x2xui8>>>) -> tensor<i32>
    %11 = "tf.TensorListStack"(%9, %3) <{num_elements = -1 : i64}> : (tensor<!tf_type.variant<tensor<1x2x4x2xui8>>>, tensor<4xi32>) -> tensor<*xui8>
    %output_handle, %tensor = "tf.TensorListPopBack"(%9, %3) : (tensor<!tf_type.variant<tensor<1x2x4x2xui8>>>, tensor<4xi32>) -> (tensor<!tf_type.variant<tensor<1x2x4x2xui8>>>, tensor<1x2x4x2xui8>)
    %12 = "tf.Identity"(%tensor) : (tensor<1x2x4x2xui8>) -> tensor<1x2x4x2xui8>
    return %12, %10, %11 : tensor<1x2x4x2xui8>, tensor<i32>, tensor<*xui8>
  }
}
