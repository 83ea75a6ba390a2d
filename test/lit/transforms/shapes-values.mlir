// Shape functions of elementwise ops, values and reductions.
// RUN: assay-opt %s --tf-shape-inference | FileCheck %s

// CHECK-LABEL: @unary(
// CHECK-SAME: -> tensor<2x?xf32> {
func.func @unary(%a: tensor<2x?xf32>) -> tensor<*xf32> {
  %r = "tf.Tanh"(%a) : (tensor<2x?xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @unknown_beside_one(
// CHECK-SAME: -> tensor<?xf32> {
func.func @unknown_beside_one(%a: tensor<?xf32>, %b: tensor<1xf32>) -> tensor<*xf32> {
  %r = "tf.Mul"(%a, %b) : (tensor<?xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @unknown_beside_three(
// CHECK-SAME: -> tensor<2x3xf32> {
func.func @unknown_beside_three(%a: tensor<2x?xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %r = "tf.Mul"(%a, %b) : (tensor<2x?xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @unknown_beside_zero(
// CHECK-SAME: -> tensor<0xf32> {
func.func @unknown_beside_zero(%a: tensor<?xf32>, %b: tensor<0xf32>) -> tensor<*xf32> {
  %r = "tf.Mul"(%a, %b) : (tensor<?xf32>, tensor<0xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @one_beside_zero(
// CHECK-SAME: -> tensor<0xf32> {
func.func @one_beside_zero(%a: tensor<1xf32>, %b: tensor<0xf32>) -> tensor<*xf32> {
  %r = "tf.Pow"(%a, %b) : (tensor<1xf32>, tensor<0xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @unranked_beside_ranked(
// CHECK-SAME: -> tensor<*xf32> {
func.func @unranked_beside_ranked(%a: tensor<*xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %r = "tf.Mul"(%a, %b) : (tensor<*xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @lenient_equal_may_be_scalar(
// CHECK-SAME: -> tensor<*xi1> {
func.func @lenient_equal_may_be_scalar(%a: tensor<?xf32>, %b: tensor<3xf32>) -> tensor<*xi1> {
  %r = "tf.Equal"(%a, %b) {incompatible_shape_error = false} : (tensor<?xf32>, tensor<3xf32>) -> tensor<*xi1>
  return %r : tensor<*xi1>
}

// CHECK-LABEL: @lenient_equal_broadcasts(
// CHECK-SAME: -> tensor<2x?xi1> {
func.func @lenient_equal_broadcasts(%a: tensor<?xf32>, %b: tensor<2x1xf32>) -> tensor<*xi1> {
  %r = "tf.Equal"(%a, %b) {incompatible_shape_error = false} : (tensor<?xf32>, tensor<2x1xf32>) -> tensor<*xi1>
  return %r : tensor<*xi1>
}

// CHECK-LABEL: @add_n(
// CHECK-SAME: -> tensor<2x3xf32> {
func.func @add_n(%a: tensor<2x?xf32>, %b: tensor<*xf32>, %c: tensor<?x3xf32>) -> tensor<*xf32> {
  %r = "tf.AddN"(%a, %b, %c) : (tensor<2x?xf32>, tensor<*xf32>, tensor<?x3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @select_rows(
// CHECK-SAME: -> tensor<2x3xf32> {
func.func @select_rows(%a: tensor<2xi1>, %b: tensor<?x3xf32>, %c: tensor<*xf32>) -> tensor<*xf32> {
  %r = "tf.Select"(%a, %b, %c) : (tensor<2xi1>, tensor<?x3xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @select_v2(
// CHECK-SAME: -> tensor<2x3xf32> {
func.func @select_v2(%a: tensor<2x1xi1>, %b: tensor<f32>, %c: tensor<3xf32>) -> tensor<*xf32> {
  %r = "tf.SelectV2"(%a, %b, %c) : (tensor<2x1xi1>, tensor<f32>, tensor<3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @bitcast_narrows(
// CHECK-SAME: -> tensor<3x4xi8> {
func.func @bitcast_narrows(%a: tensor<3xf32>) -> tensor<*xi8> {
  %r = "tf.Bitcast"(%a) : (tensor<3xf32>) -> tensor<*xi8>
  return %r : tensor<*xi8>
}

// CHECK-LABEL: @bitcast_widens(
// CHECK-SAME: -> tensor<3xcomplex<f32>> {
func.func @bitcast_widens(%a: tensor<3x?xf32>) -> tensor<*xcomplex<f32>> {
  %r = "tf.Bitcast"(%a) : (tensor<3x?xf32>) -> tensor<*xcomplex<f32>>
  return %r : tensor<*xcomplex<f32>>
}

// CHECK-LABEL: @ensure_shape(
// CHECK-SAME: -> tensor<2x3xf32> {
func.func @ensure_shape(%a: tensor<2x?xf32>) -> tensor<*xf32> {
  %r = "tf.EnsureShape"(%a) {shape = #tf_type.shape<?x3>} : (tensor<2x?xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @fill(
// CHECK-SAME: -> tensor<2x0xf32> {
func.func @fill(%a: tensor<f32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[2,0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Fill"(%k0, %a) : (tensor<2xi32>, tensor<f32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @fill_rank_only(
// CHECK-SAME: -> tensor<?x?x?xf32> {
func.func @fill_rank_only(%a: tensor<3xi32>, %b: tensor<f32>) -> tensor<*xf32> {
  %r = "tf.Fill"(%a, %b) : (tensor<3xi32>, tensor<f32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @one_hot(
// CHECK-SAME: -> tensor<2x5x3xf32> {
func.func @one_hot(%a: tensor<2x3xi32>, %b: tensor<f32>, %c: tensor<f32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.OneHot"(%a, %k0, %b, %c) {axis = 1} : (tensor<2x3xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @range_down(
// CHECK-SAME: -> tensor<3xi32> {
func.func @range_down() -> tensor<*xi32> {
  %k0 = "tf.Const"() {value = dense<7> : tensor<i32>} : () -> tensor<i32>
  %k1 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %k2 = "tf.Const"() {value = dense<-3> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Range"(%k0, %k1, %k2) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// CHECK-LABEL: @range_float(
// CHECK-SAME: -> tensor<4xf32> {
func.func @range_float() -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %k1 = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %k2 = "tf.Const"() {value = dense<0.3> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Range"(%k0, %k1, %k2) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @shape_n(
// CHECK-SAME: -> (tensor<2xi32>, tensor<?xi32>) {
func.func @shape_n(%a: tensor<2x?xf32>, %b: tensor<*xf32>) -> (tensor<*xi32>, tensor<*xi32>) {
  %r:2 = "tf.ShapeN"(%a, %b) : (tensor<2x?xf32>, tensor<*xf32>) -> (tensor<*xi32>, tensor<*xi32>)
  return %r#0, %r#1 : tensor<*xi32>, tensor<*xi32>
}

// CHECK-LABEL: @broadcast_args(
// CHECK-SAME: -> tensor<3xi32> {
func.func @broadcast_args(%a: tensor<1xi32>, %b: tensor<3xi32>) -> tensor<*xi32> {
  %r = "tf.BroadcastArgs"(%a, %b) : (tensor<1xi32>, tensor<3xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// CHECK-LABEL: @gradient_args(
// CHECK-SAME: -> (tensor<1xi32>, tensor<2xi32>) {
func.func @gradient_args() -> (tensor<*xi32>, tensor<*xi32>) {
  %k0 = "tf.Const"() {value = dense<[2,1,3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %k1 = "tf.Const"() {value = dense<[3]> : tensor<1xi32>} : () -> tensor<1xi32>
  %r:2 = "tf.BroadcastGradientArgs"(%k0, %k1) : (tensor<3xi32>, tensor<1xi32>) -> (tensor<*xi32>, tensor<*xi32>)
  return %r#0, %r#1 : tensor<*xi32>, tensor<*xi32>
}

// CHECK-LABEL: @gradient_args_equal(
// CHECK-SAME: -> (tensor<0xi32>, tensor<0xi32>) {
func.func @gradient_args_equal() -> (tensor<*xi32>, tensor<*xi32>) {
  %k0 = "tf.Const"() {value = dense<[1,3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k1 = "tf.Const"() {value = dense<[1,3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r:2 = "tf.BroadcastGradientArgs"(%k0, %k1) : (tensor<2xi32>, tensor<2xi32>) -> (tensor<*xi32>, tensor<*xi32>)
  return %r#0, %r#1 : tensor<*xi32>, tensor<*xi32>
}

// CHECK-LABEL: @concat_offset(
// CHECK-SAME: -> (tensor<2xi32>, tensor<2xi32>) {
func.func @concat_offset(%a: tensor<?xi32>, %b: tensor<2xi32>) -> (tensor<*xi32>, tensor<*xi32>) {
  %k0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r:2 = "tf.ConcatOffset"(%k0, %a, %b) : (tensor<i32>, tensor<?xi32>, tensor<2xi32>) -> (tensor<*xi32>, tensor<*xi32>)
  return %r#0, %r#1 : tensor<*xi32>, tensor<*xi32>
}

// CHECK-LABEL: @sum(
// CHECK-SAME: -> tensor<3xf32> {
func.func @sum(%a: tensor<2x3x4xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[0,-1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Sum"(%a, %k0) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @sum_of_no_axes(
// CHECK-SAME: -> tensor<2x3xf32> {
func.func @sum_of_no_axes(%a: tensor<2x3xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<> : tensor<0xi32>} : () -> tensor<0xi32>
  %r = "tf.Sum"(%a, %k0) : (tensor<2x3xf32>, tensor<0xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @max_keeps_dims(
// CHECK-SAME: -> tensor<2x1xf32> {
func.func @max_keeps_dims(%a: tensor<2x?xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Max"(%a, %k0) {keep_dims = true} : (tensor<2x?xf32>, tensor<i32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @mean_somewhere(
// CHECK-SAME: -> tensor<1x?xf32> {
func.func @mean_somewhere(%a: tensor<1x3xf32>, %b: tensor<?xi32>) -> tensor<*xf32> {
  %r = "tf.Mean"(%a, %b) {keep_dims = true} : (tensor<1x3xf32>, tensor<?xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @arg_max(
// CHECK-SAME: -> tensor<3xi64> {
func.func @arg_max(%a: tensor<2x3xf32>) -> tensor<*xi64> {
  %k0 = "tf.Const"() {value = dense<-2> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.ArgMax"(%a, %k0) : (tensor<2x3xf32>, tensor<i32>) -> tensor<*xi64>
  return %r : tensor<*xi64>
}

// CHECK-LABEL: @top_k(
// CHECK-SAME: -> (tensor<?x4xf32>, tensor<?x4xi32>) {
func.func @top_k(%a: tensor<?x9xf32>) -> (tensor<*xf32>, tensor<*xi32>) {
  %k0 = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %r:2 = "tf.TopKV2"(%a, %k0) : (tensor<?x9xf32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xi32>)
  return %r#0, %r#1 : tensor<*xf32>, tensor<*xi32>
}

// CHECK-LABEL: @segment_sum(
// CHECK-SAME: -> tensor<2x3xf32> {
func.func @segment_sum(%a: tensor<4x3xf32>, %b: tensor<4xi32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.UnsortedSegmentSum"(%a, %b, %k0) : (tensor<4x3xf32>, tensor<4xi32>, tensor<i32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
