// Ops that slice, gather or reorder a tensor.

// RUN: assay-opt %s -split-input-file -verify-diagnostics

func.func @accepted(%a: tensor<8x2x2x3xf32>) {
  %b = "tf.Const"() {value = dense<[[1, 0], [0, 0]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  "tf.BatchToSpace"(%a, %b) {block_size = 2} : (tensor<8x2x2x3xf32>, tensor<2x2xi32>) -> tensor<2x3x4x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<8x2x2x3xf32>) {
  %b = "tf.Const"() {value = dense<[[1, 0], [0, 0]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  // expected-error @+1 {{gives the shape [2, 3, 4, 3]}}
  "tf.BatchToSpace"(%a, %b) {block_size = 2} : (tensor<8x2x2x3xf32>, tensor<2x2xi32>) -> tensor<2x4x4x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<6x2x2x3xf32>, %b: tensor<2x2xi32>) {
  // expected-error @+1 {{whole blocks}}
  "tf.BatchToSpace"(%a, %b) {block_size = 2} : (tensor<6x2x2x3xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<8x2x2x3xf32>, %b: tensor<2x2xi32>) {
  // expected-error @+1 {{gives at most 4}}
  "tf.BatchToSpace"(%a, %b) {block_size = 2} : (tensor<8x2x2x3xf32>, tensor<2x2xi32>) -> tensor<2x5x4x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<*xf32>) {
  %b = "tf.Const"() {value = dense<-1> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  // expected-error @+1 {{none of them negative}}
  "tf.BatchToSpace"(%a, %b) {block_size = 2} : (tensor<*xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<8x2x2x3xf32>, %b: tensor<2x2xi32>) {
  // expected-error @+1 {{whole blocks}}
  "tf.BatchToSpace"(%a, %b) {block_size = 4294967296} : (tensor<8x2x2x3xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<*xf32>, %b: tensor<2xi32>, %c: tensor<2x2xi32>) {
  "tf.BatchToSpaceND"(%a, %b, %c) : (tensor<*xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<*xf32>, %b: tensor<2xi32>, %c: tensor<3x2xi32>) {
  // expected-error @+1 {{a pair for each size}}
  "tf.BatchToSpaceND"(%a, %b, %c) : (tensor<*xf32>, tensor<2xi32>, tensor<3x2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<1x3xf32>) {
  %b = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c = "tf.Const"() {value = dense<[[1, 0]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  "tf.SpaceToBatchND"(%a, %b, %c) : (tensor<1x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2x2xf32>
  return
}
// -----
func.func @refused(%a: tensor<1x3xf32>) {
  %b = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c = "tf.Const"() {value = dense<[[0, 0]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  // expected-error @+1 {{padded size of 3}}
  "tf.SpaceToBatchND"(%a, %b, %c) : (tensor<1x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<1x3xf32>, %c: tensor<1x2xi32>) {
  %b = "tf.Const"() {value = dense<[0]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @+1 {{above zero}}
  "tf.SpaceToBatchND"(%a, %b, %c) : (tensor<1x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<1x3xf32>, %b: tensor<1xi32>) {
  %c = "tf.Const"() {value = dense<[[-1, 0]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  // expected-error @+1 {{negative padding}}
  "tf.SpaceToBatchND"(%a, %b, %c) : (tensor<1x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<3xf32>, %b: tensor<1xi32>, %c: tensor<?x2xi32>) {
  // expected-error @+1 {{needs a batch axis}}
  "tf.SpaceToBatchND"(%a, %b, %c) : (tensor<3xf32>, tensor<1xi32>, tensor<?x2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<2x3xf32>, %b: tensor<2x4xi32>) {
  %c = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  "tf.GatherV2"(%a, %b, %c) {batch_dims = -1} : (tensor<2x3xf32>, tensor<2x4xi32>, tensor<i32>) -> tensor<2x4xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x3xf32>, %b: tensor<2x4xi32>) {
  %c = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{along the batch axis 0}}
  "tf.GatherV2"(%a, %b, %c) {batch_dims = 1} : (tensor<2x3xf32>, tensor<2x4xi32>, tensor<i32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x3xf32>, %b: tensor<2xi32>, %c: tensor<i32>) {
  // expected-error @+1 {{no 2 batch axes}}
  "tf.GatherV2"(%a, %b, %c) {batch_dims = 2} : (tensor<2x3xf32>, tensor<2xi32>, tensor<i32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x3xf32>, %b: tensor<2xi32>) {
  %c = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  // expected-error @+1 {{no axis 2}}
  "tf.GatherV2"(%a, %b, %c) : (tensor<2x3xf32>, tensor<2xi32>, tensor<i32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>, %b: tensor<i32>, %c: tensor<i32>) {
  // expected-error @+1 {{of rank 2 or more}}
  "tf.MatrixBandPart"(%a, %b, %c) : (tensor<2xf32>, tensor<i32>, tensor<i32>) -> tensor<2xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>, %b: tensor<1x2xi32>) {
  // expected-error @+1 {{one of REFLECT, SYMMETRIC}}
  "tf.MirrorPad"(%a, %b) {mode = "WRAP"} : (tensor<2xf32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>, %b: tensor<1x2xi32>) {
  // expected-error @+1 {{mode}}
  "tf.MirrorPad"(%a, %b) {mode = 1} : (tensor<2xf32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{operand #1 of rank 2}}
  "tf.Pad"(%a, %b) : (tensor<2xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<5xf32>) {
  %b = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c = "tf.Const"() {value = dense<[-1]> : tensor<1xi32>} : () -> tensor<1xi32>
  "tf.Slice"(%a, %b, %c) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
  return
}
// -----
func.func @refused(%a: tensor<5xf32>) {
  %b = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c = "tf.Const"() {value = dense<[5]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @+1 {{reaches outside axis 0}}
  "tf.Slice"(%a, %b, %c) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return
}
// -----
func.func @refused(%a: tensor<5xf32>) {
  %b = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @+1 {{takes 2 along axis 0}}
  "tf.Slice"(%a, %b, %c) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  return
}
// -----
func.func @refused(%a: tensor<5xf32>, %b: tensor<2xi32>, %c: tensor<2xi32>) {
  // expected-error @+1 {{one number for each axis}}
  "tf.Slice"(%a, %b, %c) : (tensor<5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<*xf32>, %b: tensor<1xi32>, %c: tensor<2xi32>) {
  // expected-error @+1 {{as many sizes as beginnings}}
  "tf.Slice"(%a, %b, %c) : (tensor<*xf32>, tensor<1xi32>, tensor<2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<5xf32>, %b: tensor<1xi32>, %c: tensor<1xi32>) {
  // expected-error @+1 {{cannot change the element type}}
  "tf.Slice"(%a, %b, %c) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  return
}
// -----
func.func @accepted(%a: tensor<*xf32>, %b: tensor<2xi32>, %c: tensor<?xi32>) {
  %d = "tf.Const"() {value = dense<[1, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  "tf.StridedSlice"(%a, %b, %c, %d) {ellipsis_mask = 2} : (tensor<*xf32>, tensor<2xi32>, tensor<?xi32>, tensor<2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<*xf32>, %b: tensor<2xi32>, %c: tensor<3xi32>, %d: tensor<2xi32>) {
  // expected-error @+1 {{vectors of one length}}
  "tf.StridedSlice"(%a, %b, %c, %d) : (tensor<*xf32>, tensor<2xi32>, tensor<3xi32>, tensor<2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<*xf32>, %b: tensor<1xi32>, %c: tensor<1xi32>) {
  %d = "tf.Const"() {value = dense<[0]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @+1 {{stride of zero}}
  "tf.StridedSlice"(%a, %b, %c, %d) : (tensor<*xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @refused(%a: tensor<*xf32>, %b: tensor<2xi32>, %c: tensor<2xi32>, %d: tensor<2xi32>) {
  // expected-error @+1 {{more than one ellipsis}}
  "tf.StridedSlice"(%a, %b, %c, %d) {ellipsis_mask = 3} : (tensor<*xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return
}
// -----
func.func @accepted(%a: tensor<4xf32>, %b: tensor<2x1xi32>, %c: tensor<2xf32>) {
  "tf.TensorScatterUpdate"(%a, %b, %c) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @refused(%a: tensor<4xf32>, %b: tensor<2x2xi32>, %c: tensor<2xf32>) {
  // expected-error @+1 {{more coordinates}}
  "tf.TensorScatterUpdate"(%a, %b, %c) : (tensor<4xf32>, tensor<2x2xi32>, tensor<2xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @accepted(%a: tensor<2x?xf32>) {
  %b = "tf.Const"() {value = dense<[3, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  "tf.Tile"(%a, %b) : (tensor<2x?xf32>, tensor<2xi32>) -> tensor<6x?xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x?xf32>) {
  %b = "tf.Const"() {value = dense<[3, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{gives the shape [6, ?]}}
  "tf.Tile"(%a, %b) : (tensor<2x?xf32>, tensor<2xi32>) -> tensor<5x?xf32>
  return
}
// -----
func.func @refused(%a: tensor<2xf32>) {
  %b = "tf.Const"() {value = dense<[-1]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @+1 {{zero or more}}
  "tf.Tile"(%a, %b) : (tensor<2xf32>, tensor<1xi32>) -> tensor<?xf32>
  return
}
// -----
func.func @accepted(%a: tensor<2x3xf32>) {
  %b = "tf.Const"() {value = dense<[-1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  "tf.Transpose"(%a, %b) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x3xf32>) {
  %b = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{gives the shape [3, 2]}}
  "tf.Transpose"(%a, %b) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @refused(%a: tensor<2x3xf32>) {
  %b = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @+1 {{no axis 2}}
  "tf.Transpose"(%a, %b) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}
