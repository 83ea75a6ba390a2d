// Inference of what variables and tensor lists hold.
// RUN: assay-opt %s --allow-unregistered-dialect --tf-shape-inference -o %t
// RUN: FileCheck %s < %t
// RUN: assay-opt %t --allow-unregistered-dialect --tf-shape-inference | diff %t -

!list = tensor<!tf_type.variant<tensor<*xf32>>>
!variable = tensor<!tf_type.resource<tensor<*xf32>>>

// CHECK-LABEL: @read(
// CHECK-SAME: tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32> {
func.func private @read(%v: tensor<*x!tf_type.resource>) -> tensor<*xf32> {
  %0 = "tf.ReadVariableOp"(%v) : (tensor<*x!tf_type.resource>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @subtype_follows_handle(%v: tensor<!tf_type.resource<tensor<2xf32>>>) {
  %0 = "tf.PartitionedCall"(%v) {f = @read} : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @assignment_proves_nothing(
// CHECK-SAME: -> tensor<*xf32> {
func.func @assignment_proves_nothing(%a: tensor<2xf32>) -> tensor<*xf32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !variable
  %0 = "tf.ReadVariableOp"(%v) : (!variable) -> tensor<*xf32>
  "tf.AssignVariableOp"(%v, %a) : (!variable, tensor<2xf32>) -> ()
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @reserved_list(
// CHECK-SAME: -> (tensor<?x3xf32>, tensor<5x?x3xf32>, tensor<2xi32>) {
// CHECK: "tf.TensorListReserve"{{.*}} -> tensor<!tf_type.variant<tensor<?x3xf32>>>
func.func @reserved_list(%i: tensor<i32>, %item: tensor<2x3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xi32>) {
  %shape = "tf.Const"() {value = dense<[-1, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %five = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.TensorListReserve"(%shape, %five) : (tensor<2xi32>, tensor<i32>) -> !list
  %1 = "tf.TensorListSetItem"(%0, %i, %item) : (!list, tensor<i32>, tensor<2x3xf32>) -> !list
  %2 = "tf.TensorListGetItem"(%1, %i, %shape) : (!list, tensor<i32>, tensor<2xi32>) -> tensor<*xf32>
  %3 = "tf.TensorListStack"(%1, %shape) : (!list, tensor<2xi32>) -> tensor<*xf32>
  %4 = "tf.TensorListElementShape"(%1) : (!list) -> tensor<*xi32>
  return %2, %3, %4 : tensor<*xf32>, tensor<*xf32>, tensor<*xi32>
}

// CHECK-LABEL: @items_of_two_shapes(
// CHECK-SAME: -> (tensor<4x2xf32>, tensor<?xf32>) {
// CHECK: "tf.TensorListFromTensor"{{.*}} -> tensor<!tf_type.variant<tensor<*xf32>>>
func.func @items_of_two_shapes(%rows: tensor<4x2xf32>, %item: tensor<3xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %any = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.TensorListFromTensor"(%rows, %any) : (tensor<4x2xf32>, tensor<i32>) -> !list
  %1 = "tf.TensorListStack"(%0, %any) : (!list, tensor<i32>) -> tensor<*xf32>
  %2 = "tf.TensorListPushBack"(%0, %item) : (!list, tensor<3xf32>) -> !list
  %3:2 = "tf.TensorListPopBack"(%2, %any) : (!list, tensor<i32>) -> (!list, tensor<*xf32>)
  return %1, %3#1 : tensor<*xf32>, tensor<*xf32>
}
