// Each folder, and the cases that it must leave to the kernel.
// RUN: assay-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @add_broadcasts(
// CHECK-NEXT: "tf.Const"() <{value = dense<{{\[}}[11, 21], [12, 22]]>
// CHECK-NEXT: return
func.func @add_broadcasts() -> tensor<2x2xi32> {
  %k0 = "tf.Const"() {value = dense<[[1],[2]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %k1 = "tf.Const"() {value = dense<[10,20]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.AddV2"(%k0, %k1) : (tensor<2x1xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @mul_wraps(
// CHECK-NEXT: "tf.Const"() <{value = dense<-56>
// CHECK-NEXT: return
func.func @mul_wraps() -> tensor<i8> {
  %k0 = "tf.Const"() {value = dense<100> : tensor<i8>} : () -> tensor<i8>
  %k1 = "tf.Const"() {value = dense<2> : tensor<i8>} : () -> tensor<i8>
  %r = "tf.Mul"(%k0, %k1) : (tensor<i8>, tensor<i8>) -> tensor<i8>
  return %r : tensor<i8>
}

// CHECK-LABEL: @floor_div(
// CHECK-NEXT: "tf.Const"() <{value = dense<[-4, 3]>
// CHECK-NEXT: return
func.func @floor_div() -> tensor<2xi32> {
  %k0 = "tf.Const"() {value = dense<[-7,7]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k1 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.FloorDiv"(%k0, %k1) : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @floor_mod(
// CHECK-NEXT: "tf.Const"() <{value = dense<[2, 1]>
// CHECK-NEXT: return
func.func @floor_mod() -> tensor<2xi32> {
  %k0 = "tf.Const"() {value = dense<[-7,7]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k1 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.FloorMod"(%k0, %k1) : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @truncate_div(
// CHECK-NEXT: "tf.Const"() <{value = dense<[-3, 3]>
// CHECK-NEXT: return
func.func @truncate_div() -> tensor<2xi32> {
  %k0 = "tf.Const"() {value = dense<[-7,7]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k1 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.TruncateDiv"(%k0, %k1) : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @unsigned_less(
// CHECK-NEXT: "tf.Const"() <{value = dense<[false, true]>
// CHECK-NEXT: return
func.func @unsigned_less() -> tensor<2xi1> {
  %k0 = "tf.Const"() {value = dense<[200,1]> : tensor<2xui8>} : () -> tensor<2xui8>
  %k1 = "tf.Const"() {value = dense<100> : tensor<ui8>} : () -> tensor<ui8>
  %r = "tf.Less"(%k0, %k1) : (tensor<2xui8>, tensor<ui8>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @logical_not(
// CHECK-NEXT: "tf.Const"() <{value = dense<[false, true]>
// CHECK-NEXT: return
func.func @logical_not() -> tensor<2xi1> {
  %k0 = "tf.Const"() {value = dense<[true,false]> : tensor<2xi1>} : () -> tensor<2xi1>
  %r = "tf.LogicalNot"(%k0) : (tensor<2xi1>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @float_sub(
// CHECK-NEXT: "tf.Const"() <{value = dense<1.250000e+00>
// CHECK-NEXT: return
func.func @float_sub() -> tensor<f32> {
  %k0 = "tf.Const"() {value = dense<1.5> : tensor<f32>} : () -> tensor<f32>
  %k1 = "tf.Const"() {value = dense<0.25> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Sub"(%k0, %k1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @cast_truncates(
// CHECK-NEXT: "tf.Const"() <{value = dense<[-1, 2]>
// CHECK-NEXT: return
func.func @cast_truncates() -> tensor<2xi32> {
  %k0 = "tf.Const"() {value = dense<[-1.75,2.5]> : tensor<2xf32>} : () -> tensor<2xf32>
  %r = "tf.Cast"(%k0) : (tensor<2xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @loose_result(
// CHECK-NEXT: "tf.Const"() <{value = dense<[-1, -2]>
// CHECK-NEXT: return
func.func @loose_result() -> tensor<*xi32> {
  %k0 = "tf.Const"() {value = dense<[1,2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Neg"(%k0) : (tensor<2xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// CHECK-LABEL: @shape(
// CHECK-NEXT: "tf.Const"() <{value = dense<[2, 3]>
// CHECK-NEXT: return
func.func @shape(%a: tensor<2x3xf32>) -> tensor<2xi32> {
  %r = "tf.Shape"(%a) : (tensor<2x3xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @size_of_empty(
// CHECK-NEXT: "tf.Const"() <{value = dense<0>
// CHECK-NEXT: return
func.func @size_of_empty(%a: tensor<?x0xf32>) -> tensor<i32> {
  %r = "tf.Size"(%a) : (tensor<?x0xf32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @rank(
// CHECK-NEXT: "tf.Const"() <{value = dense<2>
// CHECK-NEXT: return
func.func @rank(%a: tensor<?x?xf32>) -> tensor<i32> {
  %r = "tf.Rank"(%a) : (tensor<?x?xf32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @product(
// CHECK-NEXT: "tf.Const"() <{value = dense<24>
// CHECK-NEXT: return
func.func @product() -> tensor<i32> {
  %k0 = "tf.Const"() {value = dense<[2,3,4]> : tensor<3xi32>} : () -> tensor<3xi32>
  %k1 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Prod"(%k0, %k1) : (tensor<3xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @range(
// CHECK-NEXT: "tf.Const"() <{value = dense<[5, 3, 1]>
// CHECK-NEXT: return
func.func @range() -> tensor<3xi32> {
  %k0 = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
  %k1 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %k2 = "tf.Const"() {value = dense<-2> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Range"(%k0, %k1, %k2) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @pack(
// CHECK-NEXT: "tf.Const"() <{value = dense<{{\[}}[1, 3], [2, 4]]>
// CHECK-NEXT: return
func.func @pack() -> tensor<2x2xi32> {
  %k0 = "tf.Const"() {value = dense<[1,2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k1 = "tf.Const"() {value = dense<[3,4]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Pack"(%k0, %k1) {axis = 1} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @concat(
// CHECK-NEXT: "tf.Const"() <{value = dense<[1, 2, 3]>
// CHECK-NEXT: return
func.func @concat() -> tensor<3xi32> {
  %k0 = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %k1 = "tf.Const"() {value = dense<> : tensor<0xi32>} : () -> tensor<0xi32>
  %k2 = "tf.Const"() {value = dense<[2,3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k3 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.ConcatV2"(%k0, %k1, %k2, %k3) : (tensor<1xi32>, tensor<0xi32>, tensor<2xi32>, tensor<i32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @transpose(
// CHECK-NEXT: "tf.Const"() <{value = dense<{{\[}}[1], [2], [3]]>
// CHECK-NEXT: return
func.func @transpose() -> tensor<3x1xi32> {
  %k0 = "tf.Const"() {value = dense<[[1,2,3]]> : tensor<1x3xi32>} : () -> tensor<1x3xi32>
  %k1 = "tf.Const"() {value = dense<[1,0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Transpose"(%k0, %k1) : (tensor<1x3xi32>, tensor<2xi32>) -> tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}

// CHECK-LABEL: @reverse(
// CHECK-NEXT: "tf.Const"() <{value = dense<[3, 2, 1]>
// CHECK-NEXT: return
func.func @reverse() -> tensor<3xi32> {
  %k0 = "tf.Const"() {value = dense<[1,2,3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %k1 = "tf.Const"() {value = dense<[-1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.ReverseV2"(%k0, %k1) : (tensor<3xi32>, tensor<1xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @tile(
// CHECK-NEXT: "tf.Const"() <{value = dense<[1, 2, 1, 2]>
// CHECK-NEXT: return
func.func @tile() -> tensor<4xi32> {
  %k0 = "tf.Const"() {value = dense<[1,2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k1 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.Tile"(%k0, %k1) : (tensor<2xi32>, tensor<1xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @gather(
// CHECK-NEXT: "tf.Const"() <{value = dense<[7, 5]>
// CHECK-NEXT: return
func.func @gather() -> tensor<2xi32> {
  %k0 = "tf.Const"() {value = dense<[5,6,7]> : tensor<3xi32>} : () -> tensor<3xi32>
  %k1 = "tf.Const"() {value = dense<[2,0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k2 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.GatherV2"(%k0, %k1, %k2) : (tensor<3xi32>, tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @strided_slice(
// CHECK-NEXT: "tf.Const"() <{value = dense<[4, 2]>
// CHECK-NEXT: return
func.func @strided_slice() -> tensor<2xi32> {
  %k0 = "tf.Const"() {value = dense<[1,2,3,4]> : tensor<4xi32>} : () -> tensor<4xi32>
  %k1 = "tf.Const"() {value = dense<[0]> : tensor<1xi32>} : () -> tensor<1xi32>
  %k2 = "tf.Const"() {value = dense<[0]> : tensor<1xi32>} : () -> tensor<1xi32>
  %k3 = "tf.Const"() {value = dense<[-2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.StridedSlice"(%k0, %k1, %k2, %k3) {begin_mask = 1, end_mask = 1} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @times_one(
// CHECK-NEXT: return %arg0
func.func @times_one(%a: tensor<?x3xi32>) -> tensor<?x3xi32> {
  %k0 = "tf.Const"() {value = dense<[1,1,1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %r = "tf.Mul"(%a, %k0) : (tensor<?x3xi32>, tensor<3xi32>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}

// CHECK-LABEL: @zero_plus(
// CHECK-NEXT: return %arg0
func.func @zero_plus(%a: tensor<*xi32>) -> tensor<*xi32> {
  %k0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.AddV2"(%k0, %a) : (tensor<i32>, tensor<*xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// CHECK-LABEL: @and_true(
// CHECK-NEXT: return %arg0
func.func @and_true(%a: tensor<2xi1>) -> tensor<2xi1> {
  %k0 = "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
  %r = "tf.LogicalAnd"(%a, %k0) : (tensor<2xi1>, tensor<i1>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: @same_reshape(
// CHECK-NEXT: return %arg0
func.func @same_reshape(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %k0 = "tf.Const"() {value = dense<[2,-1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Reshape"(%a, %k0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @same_transpose(
// CHECK-NEXT: return %arg0
func.func @same_transpose(%a: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %k0 = "tf.Const"() {value = dense<[0,1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Transpose"(%a, %k0) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @division_by_zero(
// CHECK: "tf.Div"
func.func @division_by_zero() -> tensor<2xi32> {
  %k0 = "tf.Const"() {value = dense<[1,2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k1 = "tf.Const"() {value = dense<[1,0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Div"(%k0, %k1) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @denormal_operand(
// CHECK: "tf.Mul"
func.func @denormal_operand() -> tensor<f32> {
  %k0 = "tf.Const"() {value = dense<1.0e-40> : tensor<f32>} : () -> tensor<f32>
  %k1 = "tf.Const"() {value = dense<1.0e10> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Mul"(%k0, %k1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @denormal_result(
// CHECK: "tf.Mul"
func.func @denormal_result() -> tensor<f32> {
  %k0 = "tf.Const"() {value = dense<1.0e-30> : tensor<f32>} : () -> tensor<f32>
  %k1 = "tf.Const"() {value = dense<1.0e-10> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Mul"(%k0, %k1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @maximum_of_zeros(
// CHECK: "tf.Maximum"
func.func @maximum_of_zeros() -> tensor<f32> {
  %k0 = "tf.Const"() {value = dense<-0.0> : tensor<f32>} : () -> tensor<f32>
  %k1 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Maximum"(%k0, %k1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @cast_out_of_range(
// CHECK: "tf.Cast"
func.func @cast_out_of_range() -> tensor<i8> {
  %k0 = "tf.Const"() {value = dense<300.0> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Cast"(%k0) : (tensor<f32>) -> tensor<i8>
  return %r : tensor<i8>
}

// CHECK-LABEL: @gather_out_of_range(
// CHECK: "tf.GatherV2"
func.func @gather_out_of_range() -> tensor<i32> {
  %k0 = "tf.Const"() {value = dense<[5,6,7]> : tensor<3xi32>} : () -> tensor<3xi32>
  %k1 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %k2 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.GatherV2"(%k0, %k1, %k2) : (tensor<3xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: @range_wrong_way(
// CHECK: "tf.Range"
func.func @range_wrong_way() -> tensor<?xi32> {
  %k0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %k1 = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
  %k2 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Range"(%k0, %k1, %k2) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @dynamic_shape(
// CHECK: "tf.Shape"
func.func @dynamic_shape(%a: tensor<?x3xf32>) -> tensor<2xi32> {
  %r = "tf.Shape"(%a) : (tensor<?x3xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @float_times_one(
// CHECK: "tf.Mul"
func.func @float_times_one(%a: tensor<2xf32>) -> tensor<2xf32> {
  %k0 = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Mul"(%a, %k0) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @one_may_stretch(
// CHECK: "tf.Mul"
func.func @one_may_stretch(%a: tensor<?xi32>) -> tensor<?xi32> {
  %k0 = "tf.Const"() {value = dense<[1,1,1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %r = "tf.Mul"(%a, %k0) : (tensor<?xi32>, tensor<3xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @times_one_retyped(
// CHECK: "tf.Mul"
func.func @times_one_retyped(%a: tensor<2xi32>) -> tensor<?xi32> {
  %k0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Mul"(%a, %k0) : (tensor<2xi32>, tensor<i32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @square_transpose(
// CHECK: "tf.Transpose"
func.func @square_transpose(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %k0 = "tf.Const"() {value = dense<[1,0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Transpose"(%a, %k0) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: @dynamic_reshape(
// CHECK: "tf.Reshape"
func.func @dynamic_reshape(%a: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %k0 = "tf.Const"() {value = dense<[2,-1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Reshape"(%a, %k0) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @static_size_of_dynamic_shape(
// CHECK-NEXT: "tf.Const"() <{value = dense<3>
// CHECK-NEXT: return
func.func @static_size_of_dynamic_shape(%a: tensor<?x3xf32>) -> tensor<i32> {
  %one = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %s = "tf.Shape"(%a) : (tensor<?x3xf32>) -> tensor<2xi32>
  %r = "tf.StridedSlice"(%s, %one, %one, %one) {shrink_axis_mask = 1} : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  return %r : tensor<i32>
}

// A verifier sees a constant's own shape, whatever its declared type.
// CHECK-LABEL: @constant_of_a_refused_shape(
// CHECK: "tf.Cast"
func.func @constant_of_a_refused_shape(%b: tensor<4x1xf32>) -> tensor<*xf32> {
  %k = "tf.Const"() {value = dense<1.0> : tensor<3xf32>} : () -> tensor<3xf32>
  %a = "tf.Cast"(%k) : (tensor<3xf32>) -> tensor<*xf32>
  %r = "tf.BatchMatMulV2"(%a, %b) : (tensor<*xf32>, tensor<4x1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
