// Inference follows the elements of shape operands, known or partly known.
// RUN: assay-opt %s --allow-unregistered-dialect --tf-shape-inference -o %t
// RUN: FileCheck %s < %t
// RUN: assay-opt %t --allow-unregistered-dialect --tf-shape-inference | diff %t -

// CHECK-LABEL: @shape_to_reshape(
// CHECK-SAME: -> tensor<?x12xf32> {
func.func @shape_to_reshape(%a: tensor<?x3x4xf32>) -> tensor<*xf32> {
  %zero = "tf.Const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %one = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %s = "tf.Shape"(%a) : (tensor<?x3x4xf32>) -> tensor<*xi32>
  %batch = "tf.StridedSlice"(%s, %zero, %one, %one) {shrink_axis_mask = 1} : (tensor<*xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xi32>
  %rest = "tf.StridedSlice"(%s, %one, %zero, %one) {end_mask = 1} : (tensor<*xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xi32>
  %width = "tf.Prod"(%rest, %zero) : (tensor<*xi32>, tensor<1xi32>) -> tensor<*xi32>
  %sizes = "tf.Pack"(%batch, %width) : (tensor<*xi32>, tensor<*xi32>) -> tensor<*xi32>
  %r = "tf.Reshape"(%a, %sizes) : (tensor<?x3x4xf32>, tensor<*xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @concat_and_cast(
// CHECK-SAME: -> tensor<?x3x5xf32> {
func.func @concat_and_cast(%a: tensor<?x3xf32>, %v: tensor<f32>) -> tensor<*xf32> {
  %axis = arith.constant dense<0> : tensor<i32>
  %five = arith.constant dense<5> : tensor<1xi32>
  %wide = "tf.Shape"(%a) : (tensor<?x3xf32>) -> tensor<?xi64>
  %s = "tf.Cast"(%wide) : (tensor<?xi64>) -> tensor<?xi32>
  %sizes = "tf.ConcatV2"(%s, %five, %axis) : (tensor<?xi32>, tensor<1xi32>, tensor<i32>) -> tensor<?xi32>
  %r = "tf.Fill"(%sizes, %v) : (tensor<?xi32>, tensor<f32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @rank_to_size(
// CHECK-SAME: -> tensor<4xi32> {
func.func @rank_to_size(%a: tensor<2x3xf32>) -> tensor<*xi32> {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %rank = "tf.Rank"(%a) : (tensor<2x3xf32>) -> tensor<i32>
  %size = "tf.Size"(%a) : (tensor<2x3xf32>) -> tensor<i32>
  %r = "tf.Range"(%rank, %size, %one) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// Beside a zero, the unknown size can be anything.
// CHECK-LABEL: @one_size_open(
// CHECK-SAME: -> (tensor<4x3xf32>, tensor<?x0xf32>) {
func.func @one_size_open(%a: tensor<12xf32>, %empty: tensor<0xf32>, %n: tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %s = "tf.Pack"(%n, %three) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %t = "tf.Pack"(%n, %zero) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %0 = "tf.Reshape"(%a, %s) : (tensor<12xf32>, tensor<2xi32>) -> tensor<*xf32>
  %1 = "tf.Reshape"(%empty, %t) : (tensor<0xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0, %1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @declared_types_hold(
// CHECK-SAME: -> tensor<2x3xf32> {
func.func @declared_types_hold(%a: tensor<2x?xf32>) -> tensor<?x3xf32> {
  %r = "tf.Neg"(%a) : (tensor<2x?xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
