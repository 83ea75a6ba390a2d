// Shape functions of matrix products and network layers.
// RUN: assay-opt %s --tf-shape-inference | FileCheck %s

// CHECK-LABEL: @mat_mul(
// CHECK-SAME: -> tensor<2x?xf32> {
func.func @mat_mul(%a: tensor<3x2xf32>, %b: tensor<*xf32>) -> tensor<*xf32> {
  %r = "tf.MatMul"(%a, %b) {transpose_a = true} : (tensor<3x2xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @batch_mat_mul(
// CHECK-SAME: -> tensor<1x2x4xf32> {
func.func @batch_mat_mul(%a: tensor<?x2x3xf32>, %b: tensor<1x4x3xf32>) -> tensor<*xf32> {
  %r = "tf.BatchMatMul"(%a, %b) {adj_y = true} : (tensor<?x2x3xf32>, tensor<1x4x3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @batch_mat_mul_broadcasts(
// CHECK-SAME: -> tensor<5x?x2x4xf32> {
func.func @batch_mat_mul_broadcasts(%a: tensor<5x?x2x3xf32>, %b: tensor<1x3x4xf32>) -> tensor<*xf32> {
  %r = "tf.BatchMatMulV2"(%a, %b) : (tensor<5x?x2x3xf32>, tensor<1x3x4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @einsum(
// CHECK-SAME: -> tensor<4x5x7x2xf32> {
func.func @einsum(%a: tensor<5x1x2x3xf32>, %b: tensor<7x3x4xf32>) -> tensor<*xf32> {
  %r = "tf.Einsum"(%a, %b) {equation = "...ij,...jk->k...i"} : (tensor<5x1x2x3xf32>, tensor<7x3x4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @rfft(
// CHECK-SAME: -> tensor<2x5xcomplex<f32>> {
func.func @rfft(%a: tensor<2x9xf32>) -> tensor<*xcomplex<f32>> {
  %k0 = "tf.Const"() {value = dense<[8]> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.RFFT"(%a, %k0) : (tensor<2x9xf32>, tensor<1xi32>) -> tensor<*xcomplex<f32>>
  return %r : tensor<*xcomplex<f32>>
}

// CHECK-LABEL: @conv_same(
// CHECK-SAME: -> tensor<?x4x4x4xf32> {
func.func @conv_same(%a: tensor<?x7x8x3xf32>, %b: tensor<3x3x3x4xf32>) -> tensor<*xf32> {
  %r = "tf.Conv2D"(%a, %b) {strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<?x7x8x3xf32>, tensor<3x3x3x4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @conv_dilated(
// CHECK-SAME: -> tensor<1x3x4x4xf32> {
func.func @conv_dilated(%a: tensor<1x9x9x3xf32>, %b: tensor<3x2x3x4xf32>) -> tensor<*xf32> {
  %r = "tf.Conv2D"(%a, %b) {strides = [1, 2, 2, 1], padding = "VALID", dilations = [1, 2, 1, 1]} : (tensor<1x9x9x3xf32>, tensor<3x2x3x4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @conv_explicit(
// CHECK-SAME: -> tensor<1x3x2x1xf32> {
func.func @conv_explicit(%a: tensor<1x4x4x1xf32>, %b: tensor<2x2x1x1xf32>) -> tensor<*xf32> {
  %r = "tf.Conv2D"(%a, %b) {strides = [1, 2, 2, 1], padding = "EXPLICIT", explicit_paddings = [0, 0, 1, 1, 0, 0, 0, 0]} : (tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @depthwise(
// CHECK-SAME: -> tensor<1x2x2x6xf32> {
func.func @depthwise(%a: tensor<1x5x5x?xf32>, %b: tensor<3x3x2x3xf32>) -> tensor<*xf32> {
  %r = "tf.DepthwiseConv2dNative"(%a, %b) {strides = [1, 2, 2, 1], padding = "VALID"} : (tensor<1x5x5x?xf32>, tensor<3x3x2x3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @conv_backprop(
// CHECK-SAME: -> tensor<1x4x4x3xf32> {
func.func @conv_backprop(%a: tensor<2x2x3x5xf32>, %b: tensor<1x2x2x5xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[1,4,4,3]> : tensor<4xi32>} : () -> tensor<4xi32>
  %r = "tf.Conv2DBackpropInput"(%k0, %a, %b) {strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<4xi32>, tensor<2x2x3x5xf32>, tensor<1x2x2x5xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @pool(
// CHECK-SAME: -> tensor<1x2x2x2xf32> {
func.func @pool(%a: tensor<1x5x6x2xf32>) -> tensor<*xf32> {
  %r = "tf.AvgPool"(%a) {ksize = [1, 2, 3, 1], strides = [1, 2, 2, 1], padding = "VALID"} : (tensor<1x5x6x2xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @pool_channels(
// CHECK-SAME: -> tensor<1x5x5x2xf32> {
func.func @pool_channels(%a: tensor<1x5x5x6xf32>) -> tensor<*xf32> {
  %r = "tf.MaxPool"(%a) {ksize = [1, 1, 1, 3], strides = [1, 1, 1, 3], padding = "VALID"} : (tensor<1x5x5x6xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @bias_add(
// CHECK-SAME: -> tensor<2x3x4xf32> {
func.func @bias_add(%a: tensor<2x?x4xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %r = "tf.BiasAdd"(%a, %b) {data_format = "NCHW"} : (tensor<2x?x4xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @bias_add_grad(
// CHECK-SAME: -> tensor<4xf32> {
func.func @bias_add_grad(%a: tensor<2x3x4xf32>) -> tensor<*xf32> {
  %r = "tf.BiasAddGrad"(%a) : (tensor<2x3x4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @batch_norm(
// CHECK-SAME: -> (tensor<1x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<*xf32>) {
func.func @batch_norm(%a: tensor<1x2x2x?xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>, %e: tensor<3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
  %r:6 = "tf.FusedBatchNormV3"(%a, %b, %c, %d, %e) : (tensor<1x2x2x?xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5 : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @suppression(
// CHECK-SAME: -> (tensor<5xi32>, tensor<i32>) {
func.func @suppression(%a: tensor<9x4xf32>, %b: tensor<9xf32>, %c: tensor<f32>, %d: tensor<f32>) -> (tensor<*xi32>, tensor<*xi32>) {
  %k0 = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
  %r:2 = "tf.NonMaxSuppressionV4"(%a, %b, %k0, %c, %d) {pad_to_max_output_size = true} : (tensor<9x4xf32>, tensor<9xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<*xi32>, tensor<*xi32>)
  return %r#0, %r#1 : tensor<*xi32>, tensor<*xi32>
}

// CHECK-LABEL: @cross_entropy(
// CHECK-SAME: -> (tensor<2xf32>, tensor<2x5xf32>) {
func.func @cross_entropy(%a: tensor<?x5xf32>, %b: tensor<2xi32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %r:2 = "tf.SparseSoftmaxCrossEntropyWithLogits"(%a, %b) : (tensor<?x5xf32>, tensor<2xi32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %r#0, %r#1 : tensor<*xf32>, tensor<*xf32>
}
