// Ops that join tensors or split one.

// RUN: assay-opt %s -split-input-file -verify-diagnostics

func.func @accepted(%a: tensor<2x3xf32>, %b: tensor<?x4xf32>, %c: tensor<i32>) {
  "tf.ConcatV2"(%a, %b, %c) : (tensor<2x3xf32>, tensor<?x4xf32>, tensor<i32>) -> tensor<2x7xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x3xf32>, %b: tensor<4x5xf32>, %c: tensor<i32>) {
  // expected-error @+1 {{cannot join}}
  "tf.ConcatV2"(%a, %b, %c) : (tensor<2x3xf32>, tensor<4x5xf32>, tensor<i32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<i32>, %b: tensor<2xf32>, %c: tensor<2x1xf32>) {
  // expected-error @+1 {{cannot join}}
  "tf.Concat"(%a, %b, %c) : (tensor<i32>, tensor<2xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<2xf32>, %b: tensor<?xf32>) {
  "tf.Pack"(%a, %b) {axis = -2} : (tensor<2xf32>, tensor<?xf32>) -> tensor<2x2xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{cannot join}}
  "tf.Pack"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<*xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{no axis 2 at rank 2}}
  "tf.Pack"(%a, %b) {axis = 2} : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%c: tensor<2x3xf32>, %d: tensor<3xf32>) {
  %a = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %b = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  "tf.DynamicStitch"(%a, %b, %c, %d) : (tensor<2xi32>, tensor<i32>, tensor<2x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  return
}
// -----
func.func @refused(%b: tensor<2x3xf32>) {
  %a = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{leaves a gap below index 2}}
  "tf.DynamicStitch"(%a, %b) : (tensor<2xi32>, tensor<2x3xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%b: tensor<2x3xf32>) {
  %a = "tf.Const"() {value = dense<[-1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{negative index}}
  "tf.DynamicStitch"(%a, %b) : (tensor<2xi32>, tensor<2x3xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%b: tensor<2x3xf32>) {
  %a = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{gives the shape [2, 3]}}
  "tf.DynamicStitch"(%a, %b) : (tensor<2xi32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xi32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{cannot place}}
  "tf.DynamicStitch"(%a, %b) : (tensor<2xi32>, tensor<3xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<2xf32>, %d: tensor<3xf32>) {
  // expected-error @+1 {{items of one shape}}
  "tf.DynamicStitch"(%a, %b, %c, %d) : (tensor<i32>, tensor<i32>, tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<i32>, %b: tensor<f32>) {
  // expected-error @+1 {{cannot give a scalar}}
  "tf.DynamicStitch"(%a, %b) : (tensor<i32>, tensor<f32>) -> tensor<f32>
  return
}
// -----
func.func @refused() {
  // expected-error @+1 {{needs indices and data}}
  "tf.DynamicStitch"() : () -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%b: tensor<3x4xf32>) {
  %a = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  "tf.Split"(%a, %b) : (tensor<i32>, tensor<3x4xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>)
  return
}
// -----
func.func @refused(%b: tensor<3x4xf32>) {
  %a = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{cannot split 3 into 2}}
  "tf.Split"(%a, %b) : (tensor<i32>, tensor<3x4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}
// -----
func.func @refused(%a: tensor<i32>, %b: tensor<f32>) {
  // expected-error @+1 {{cannot split a scalar}}
  "tf.Split"(%a, %b) : (tensor<i32>, tensor<f32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<1xi32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{needs a scalar axis}}
  "tf.Split"(%a, %b) : (tensor<1xi32>, tensor<2xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<5xf32>) {
  %b = "tf.Const"() {value = dense<[2, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  "tf.SplitV"(%a, %b, %c) : (tensor<5xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<2xf32>, tensor<3xf32>)
  return
}
// -----
func.func @refused(%a: tensor<5xf32>) {
  %b = "tf.Const"() {value = dense<[2, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{add up to 5}}
  "tf.SplitV"(%a, %b, %c) : (tensor<5xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xf32>)
  return
}
// -----
func.func @refused(%a: tensor<5xf32>, %b: tensor<3xi32>, %c: tensor<i32>) {
  // expected-error @+1 {{a size for each result}}
  "tf.SplitV"(%a, %b, %c) : (tensor<5xf32>, tensor<3xi32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}
// -----
func.func @accepted(%a: tensor<3x2xf32>) {
  "tf.Unpack"(%a) {axis = -1} : (tensor<3x2xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return
}
// -----
func.func @refused(%a: tensor<3x2xf32>) {
  // expected-error @+1 {{needs 3 results}}
  "tf.Unpack"(%a) : (tensor<3x2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  return
}
// -----
func.func @refused(%a: tensor<f32>) {
  // expected-error @+1 {{no axis 0 at rank 0}}
  "tf.Unpack"(%a) : (tensor<f32>) -> tensor<f32>
  return
}
