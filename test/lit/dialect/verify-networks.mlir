// Reductions, products and the layers of networks.

// RUN: assay-opt %s -split-input-file -verify-diagnostics

func.func @accepted(%a: tensor<2x3xi1>) {
  %b = "tf.Const"() {value = dense<[-2, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  "tf.All"(%a, %b) : (tensor<2x3xi1>, tensor<2xi32>) -> tensor<i1>
  return
}
// -----
func.func @refused(%a: tensor<2x3xi1>) {
  %b = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @+1 {{no axis 2}}
  "tf.Any"(%a, %b) : (tensor<2x3xi1>, tensor<1xi32>) -> tensor<*xi1>
  return
}
// -----
func.func @refused(%a: tensor<2x3xi1>, %b: tensor<1x1xi32>) {
  // expected-error @+1 {{one axis or a vector}}
  "tf.All"(%a, %b) : (tensor<2x3xi1>, tensor<1x1xi32>) -> tensor<*xi1>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>) {
  %b = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{no axis 1}}
  "tf.Cumsum"(%a, %b) : (tensor<2xf32>, tensor<i32>) -> tensor<2xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>, %b: tensor<i32>) {
  // expected-error @+1 {{cannot turn}}
  "tf.Cumprod"(%a, %b) : (tensor<2xf32>, tensor<i32>) -> tensor<3xf32>
  return
}
// -----
func.func @refused(%a: tensor<f32>, %b: tensor<i32>) {
  // expected-error @+1 {{of rank 1 or more}}
  "tf.TopKV2"(%a, %b) : (tensor<f32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xi32>)
  return
}
// -----
func.func @accepted(%a: tensor<4x3xf32>, %b: tensor<4xi32>) {
  %c = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  "tf.UnsortedSegmentSum"(%a, %b, %c) : (tensor<4x3xf32>, tensor<4xi32>, tensor<i32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<4x3xf32>, %b: tensor<3xi32>, %c: tensor<i32>) {
  // expected-error @+1 {{cannot group}}
  "tf.UnsortedSegmentSum"(%a, %b, %c) : (tensor<4x3xf32>, tensor<3xi32>, tensor<i32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<4x3xf32>, %b: tensor<4xi32>) {
  %c = "tf.Const"() {value = dense<-2> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{negative number of segments}}
  "tf.UnsortedSegmentSum"(%a, %b, %c) : (tensor<4x3xf32>, tensor<4xi32>, tensor<i32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<1x4x2xf32>, %b: tensor<5x4x3xf32>) {
  "tf.BatchMatMulV2"(%a, %b) {adj_x = true} : (tensor<1x4x2xf32>, tensor<5x4x3xf32>) -> tensor<5x2x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<1x4x2xf32>, %b: tensor<5x4x3xf32>) {
  // expected-error @+1 {{gives the shape [5, 4, 3]}}
  "tf.BatchMatMulV2"(%a, %b) : (tensor<1x4x2xf32>, tensor<5x4x3xf32>) -> tensor<5x2x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<1x2x4xf32>, %b: tensor<5x4x3xf32>) {
  // expected-error @+1 {{cannot pair the batches}}
  "tf.BatchMatMul"(%a, %b) : (tensor<1x2x4xf32>, tensor<5x4x3xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<2x3x4xf32>, %b: tensor<3xf32>) {
  "tf.BiasAdd"(%a, %b) {data_format = "NCHW"} : (tensor<2x3x4xf32>, tensor<3xf32>) -> tensor<2x3x4xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x3x4xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{a bias for each channel}}
  "tf.BiasAdd"(%a, %b) : (tensor<2x3x4xf32>, tensor<3xf32>) -> tensor<2x3x4xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{of rank 3 or more}}
  "tf.BiasAddGrad"(%a) {data_format = "NCHW"} : (tensor<2x3xf32>) -> tensor<3xf32>
  return
}
// -----
func.func @accepted(%a: tensor<1x7x7x4xf32>, %b: tensor<3x3x2x6xf32>) {
  "tf.Conv2D"(%a, %b) {padding = "VALID", strides = [1, 2, 1, 1], dilations = [1, 1, 2, 1]} : (tensor<1x7x7x4xf32>, tensor<3x3x2x6xf32>) -> tensor<1x3x3x6xf32>
  return
}
// -----
func.func @accepted(%a: tensor<1x4x7x7xf32>, %b: tensor<3x3x4x6xf32>) {
  "tf.Conv2D"(%a, %b) {padding = "EXPLICIT", strides = [1, 1, 1, 1], explicit_paddings = [0, 0, 0, 0, 1, 1, 0, 1], data_format = "NCHW"} : (tensor<1x4x7x7xf32>, tensor<3x3x4x6xf32>) -> tensor<1x6x7x6xf32>
  return
}
// -----
func.func @refused(%a: tensor<1x7x7x4xf32>, %b: tensor<3x3x4x6xf32>) {
  // expected-error @+1 {{gives the shape [1, 4, 4, 6]}}
  "tf.Conv2D"(%a, %b) {padding = "SAME", strides = [1, 2, 2, 1]} : (tensor<1x7x7x4xf32>, tensor<3x3x4x6xf32>) -> tensor<1x3x3x6xf32>
  return
}
// -----
func.func @refused(%a: tensor<1x7x7x4xf32>, %b: tensor<3x3x3x6xf32>) {
  // expected-error @+1 {{into groups of 3}}
  "tf.Conv2D"(%a, %b) {padding = "SAME", strides = [1, 1, 1, 1]} : (tensor<1x7x7x4xf32>, tensor<3x3x3x6xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<1x7x7x4xf32>, %b: tensor<3x3x0x6xf32>) {
  // expected-error @+1 {{into groups of 0}}
  "tf.Conv2D"(%a, %b) {padding = "SAME", strides = [1, 1, 1, 1]} : (tensor<1x7x7x4xf32>, tensor<3x3x0x6xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<1x2x2x1xf32>, %b: tensor<5x5x1x1xf32>) {
  // expected-error @+1 {{filter too large}}
  "tf.Conv2D"(%a, %b) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<1x2x2x1xf32>, tensor<5x5x1x1xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<*xf32>, %b: tensor<*xf32>) {
  // expected-error @+1 {{needs 8 explicit_paddings}}
  "tf.Conv2D"(%a, %b) {padding = "EXPLICIT", strides = [1, 1, 1, 1]} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<4xi32>, %b: tensor<*xf32>, %c: tensor<*xf32>) {
  "tf.Conv2DBackpropInput"(%a, %b, %c) {padding = "SAME", strides = [1, 1, 1, 1]} : (tensor<4xi32>, tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<4xi32>, %b: tensor<*xf32>, %c: tensor<*xf32>) {
  // expected-error @+1 {{needs 4 strides of 1 or more}}
  "tf.Conv2DBackpropInput"(%a, %b, %c) {padding = "SAME", strides = [1, 0, 1, 1]} : (tensor<4xi32>, tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>) {
  // expected-error @+1 {{one or two operands}}
  "tf.Einsum"(%a, %b, %c) {equation = "a,a,a->a"} : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>, %e: tensor<3xf32>) {
  // expected-error @+1 {{operand #0 of rank 4}}
  "tf.FusedBatchNorm"(%a, %b, %c, %d, %e) : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return
}
// -----
func.func @refused(%a: tensor<f32>) {
  // expected-error @+1 {{of rank 1 or more}}
  "tf.Softmax"(%a) : (tensor<f32>) -> tensor<f32>
  return
}
// -----
func.func @accepted(%a: tensor<2x3xf32>, %b: tensor<?xi32>) {
  "tf.SparseSoftmaxCrossEntropyWithLogits"(%a, %b) : (tensor<2x3xf32>, tensor<?xi32>) -> (tensor<2xf32>, tensor<2x3xf32>)
  return
}
// -----
func.func @refused(%a: tensor<2x3xf32>, %b: tensor<3xi32>) {
  // expected-error @+1 {{a label for each row}}
  "tf.SparseSoftmaxCrossEntropyWithLogits"(%a, %b) : (tensor<2x3xf32>, tensor<3xi32>) -> (tensor<2xf32>, tensor<2x3xf32>)
  return
}
