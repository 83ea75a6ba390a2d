// Ops that make, convert, compare or choose values.

// RUN: assay-opt %s -split-input-file -verify-diagnostics

func.func @refused(%a: tensor<2xui8>) {
  // expected-error @+1 {{must be a tensor of i8, i16}}
  "tf.Neg"(%a) : (tensor<2xui8>) -> tensor<2xui8>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>) {
  // expected-error @+1 {{same shape}}
  "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<3xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>) {
  // expected-error @+1 {{needs one element type}}
  "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf64>
  return
}
// -----
func.func @refused(%a: tensor<2x!tf_type.f32ref>) {
  // expected-error @+1 {{cannot turn}}
  "tf.Neg"(%a) : (tensor<2x!tf_type.f32ref>) -> tensor<2xf32>
  return
}
// -----
func.func @accepted(%a: tensor<?xf32>) {
  "tf.Neg"(%a) : (tensor<?xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<2x1xf32>, %b: tensor<3x!tf_type.f32ref>) {
  "tf.AddV2"(%a, %b) : (tensor<2x1xf32>, tensor<3x!tf_type.f32ref>) -> tensor<2x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{broadcast-compatible}}
  "tf.AddV2"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}
// -----
func.func @refused(%a: tensor<ui16>, %b: tensor<ui16>) {
  // expected-error @+1 {{must be a tensor of}}
  "tf.Add"(%a, %b) : (tensor<ui16>, tensor<ui16>) -> tensor<ui16>
  return
}
// -----
func.func @accepted(%a: tensor<2xf32>) {
  "tf.Bitcast"(%a) : (tensor<2xf32>) -> tensor<2x4xi8>
  return
}
// -----
func.func @accepted(%a: tensor<2x4xi8>) {
  "tf.Bitcast"(%a) : (tensor<2x4xi8>) -> tensor<2xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>) {
  // expected-error @+1 {{cannot lay out the bits}}
  "tf.Bitcast"(%a) : (tensor<2xf32>) -> tensor<2x2xi8>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{broadcast-compatible}}
  "tf.Equal"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<i1>
  return
}
// -----
func.func @accepted(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  "tf.Equal"(%a, %b) {incompatible_shape_error = false} : (tensor<2xf32>, tensor<3xf32>) -> tensor<i1>
  return
}
// -----
func.func @accepted(%a: tensor<2x!tf_type.f32ref>) {
  "tf.Identity"(%a) : (tensor<2x!tf_type.f32ref>) -> tensor<?xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>) {
  // expected-error @+1 {{cannot turn}}
  "tf.Identity"(%a) : (tensor<2xf32>) -> tensor<2xi32>
  return
}
// -----
func.func @accepted() {
  "tf.Const"() {value = dense<1> : tensor<2xi32>} : () -> tensor<?xi32>
  return
}
// -----
func.func @refused() {
  // expected-error @+1 {{holds 'tensor<2xi32>'}}
  "tf.Const"() {value = dense<1> : tensor<2xi32>} : () -> tensor<2xi64>
  return
}
// -----
func.func @refused(%a: tensor<2xi32>, %b: tensor<1xf32>) {
  // expected-error @+1 {{operand #1 of rank 0}}
  "tf.Fill"(%a, %b) : (tensor<2xi32>, tensor<1xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%b: tensor<f32>) {
  %a = "tf.Const"() {value = dense<[[1]]> : tensor<1x1xi32>} : () -> tensor<*xi32>
  // expected-error @+1 {{operand #0 of rank 1}}
  "tf.Fill"(%a, %b) : (tensor<*xi32>, tensor<f32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<2xi32>, %c: tensor<f32>, %d: tensor<f32>) {
  %b = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  "tf.OneHot"(%a, %b, %c, %d) {axis = 1} : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xi32>, %c: tensor<f32>, %d: tensor<f32>) {
  %b = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{cannot put the new axis at 2}}
  "tf.OneHot"(%a, %b, %c, %d) {axis = 2} : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xi32>, %c: tensor<f32>, %d: tensor<f32>) {
  %b = "tf.Const"() {value = dense<-3> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{negative depth}}
  "tf.OneHot"(%a, %b, %c, %d) : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<2xi1>, %b: tensor<2x3xf32>, %c: tensor<?x3xf32>) {
  "tf.Select"(%a, %b, %c) : (tensor<2xi1>, tensor<2x3xf32>, tensor<?x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<3xi1>, %b: tensor<?x3xf32>, %c: tensor<2x3xf32>) {
  // expected-error @+1 {{cannot choose from}}
  "tf.Select"(%a, %b, %c) : (tensor<3xi1>, tensor<?x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<i1>, %b: tensor<2xf32>, %c: tensor<3xf32>) {
  // expected-error @+1 {{unlike types}}
  "tf.Select"(%a, %b, %c) : (tensor<i1>, tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>) {
  // expected-error @+1 {{result #0 of rank 0}}
  "tf.ToBool"(%a) : (tensor<2xf32>) -> tensor<2xi1>
  return
}
// -----
func.func @refused() {
  // expected-error @+1 {{exactly one subtype}}
  "tf.VarHandleOp"() : () -> tensor<!tf_type.resource>
  return
}
// -----
func.func @accepted(%a: tensor<1xi32>, %b: tensor<i32>) {
  "tf.TensorListReserve"(%a, %b) : (tensor<1xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<?xf32>>>
  return
}
// -----
func.func @refused(%a: tensor<1x1xi32>, %b: tensor<i32>) {
  // expected-error @+1 {{of rank 1 or less}}
  "tf.TensorListReserve"(%a, %b) : (tensor<1x1xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<?xf32>>>
  return
}
