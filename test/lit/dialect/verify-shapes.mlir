// Ops that read, compute with or change shapes.

// RUN: assay-opt %s -split-input-file -verify-diagnostics

func.func @accepted() {
  %a = "tf.Const"() {value = dense<[2, 1, 3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %b = "tf.Const"() {value = dense<[4, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  "tf.BroadcastGradientArgs"(%a, %b) : (tensor<3xi32>, tensor<2xi32>) -> (tensor<1xi32>, tensor<2xi32>)
  return
}
// -----
func.func @refused() {
  %a = "tf.Const"() {value = dense<[2, 1, 3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %b = "tf.Const"() {value = dense<[4, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{finds 2 axes}}
  "tf.BroadcastGradientArgs"(%a, %b) : (tensor<3xi32>, tensor<2xi32>) -> (tensor<1xi32>, tensor<1xi32>)
  return
}
// -----
func.func @refused() {
  %a = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %b = "tf.Const"() {value = dense<[3]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @+1 {{do not broadcast}}
  "tf.BroadcastGradientArgs"(%a, %b) : (tensor<1xi32>, tensor<1xi32>) -> (tensor<?xi32>, tensor<?xi32>)
  return
}
// -----
func.func @accepted(%a: tensor<i32>, %b: tensor<2xi32>, %c: tensor<?xi32>) {
  "tf.ConcatOffset"(%a, %b, %c) : (tensor<i32>, tensor<2xi32>, tensor<?xi32>) -> (tensor<2xi32>, tensor<2xi32>)
  return
}
// -----
func.func @refused(%a: tensor<i32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{two or more shapes}}
  "tf.ConcatOffset"(%a, %b) : (tensor<i32>, tensor<2xi32>) -> tensor<2xi32>
  return
}
// -----
func.func @refused(%a: tensor<i32>, %b: tensor<2xi32>, %c: tensor<3xi32>) {
  // expected-error @+1 {{vectors of one length}}
  "tf.ConcatOffset"(%a, %b, %c) : (tensor<i32>, tensor<2xi32>, tensor<3xi32>) -> (tensor<2xi32>, tensor<3xi32>)
  return
}
// -----
func.func @refused(%a: tensor<i32>, %b: tensor<2xi32>, %c: tensor<2xi32>) {
  // expected-error @+1 {{cannot give}}
  "tf.ConcatOffset"(%a, %b, %c) : (tensor<i32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<2xi32>, tensor<3xi32>)
  return
}
// -----
func.func @refused(%a: tensor<2x2xi32>) {
  // expected-error @+1 {{operand #0 of rank 1}}
  "tf.InvertPermutation"(%a) : (tensor<2x2xi32>) -> tensor<*xi32>
  return
}
// -----
func.func @accepted(%a: tensor<2x6xf32>) {
  %b = "tf.Const"() {value = dense<[-1, 4]> : tensor<2xi32>} : () -> tensor<2xi32>
  "tf.Reshape"(%a, %b) : (tensor<2x6xf32>, tensor<2xi32>) -> tensor<3x4xf32>
  return
}
// -----
func.func @accepted(%a: tensor<0x6xf32>) {
  %b = "tf.Const"() {value = dense<[-1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  "tf.Reshape"(%a, %b) : (tensor<0x6xf32>, tensor<2xi32>) -> tensor<6x0xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x6xf32>) {
  %b = "tf.Const"() {value = dense<[-1, 5]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{cannot divide 12 elements by 5}}
  "tf.Reshape"(%a, %b) : (tensor<2x6xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<?xf32>) {
  %b = "tf.Const"() {value = dense<[-1, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{a single -1}}
  "tf.Reshape"(%a, %b) : (tensor<?xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x6xf32>) {
  %b = "tf.Const"() {value = dense<[-1, 4]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{gives the shape [3, 4]}}
  "tf.Reshape"(%a, %b) : (tensor<2x6xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x6xf32>, %b: tensor<?xi32>) {
  // expected-error @+1 {{cannot rearrange}}
  "tf.Reshape"(%a, %b) : (tensor<2x6xf32>, tensor<?xi32>) -> tensor<5xf32>
  return
}
// -----
func.func @refused(%a: tensor<*xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{result #0 of rank 2}}
  "tf.Reshape"(%a, %b) : (tensor<*xf32>, tensor<2xi32>) -> tensor<?xf32>
  return
}
// -----
func.func @accepted(%a: tensor<2x?xf32>) {
  "tf.Shape"(%a) : (tensor<2x?xf32>) -> tensor<2xi64>
  return
}
// -----
func.func @refused(%a: tensor<2x?xf32>) {
  // expected-error @+1 {{an integer for each axis}}
  "tf.Shape"(%a) : (tensor<2x?xf32>) -> tensor<3xi32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{a result for each operand}}
  "tf.ShapeN"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<1xi32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>) {
  // expected-error @+1 {{result #0 of rank 0}}
  "tf.Size"(%a) : (tensor<2xf32>) -> tensor<1xi32>
  return
}
// -----
func.func @accepted(%a: tensor<1x2xf32>) {
  "tf.Squeeze"(%a) {squeeze_dims = [-2]} : (tensor<1x2xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @refused(%a: tensor<1x2xf32>) {
  // expected-error @+1 {{no axis 2 at rank 2}}
  "tf.Squeeze"(%a) {squeeze_dims = [2]} : (tensor<1x2xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @accepted(%a: tensor<!tf_type.resource<tensor<2x3xf32>>>) {
  "tf.VariableShape"(%a) : (tensor<!tf_type.resource<tensor<2x3xf32>>>) -> tensor<2xi32>
  return
}
// -----
func.func @refused(%a: tensor<!tf_type.resource<tensor<2x3xf32>>>) {
  // expected-error @+1 {{an integer for each axis}}
  "tf.VariableShape"(%a) : (tensor<!tf_type.resource<tensor<2x3xf32>>>) -> tensor<1xi32>
  return
}
// -----
func.func @refused(%a: tensor<2x!tf_type.resource>) {
  // expected-error @+1 {{one handle of one variable}}
  "tf.VariableShape"(%a) : (tensor<2x!tf_type.resource>) -> tensor<?xi32>
  return
}
