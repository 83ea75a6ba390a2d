// Shape functions of the ops that move elements.
// RUN: assay-opt %s --tf-shape-inference | FileCheck %s

// CHECK-LABEL: @reshape_missing_size(
// CHECK-SAME: -> tensor<3x4xf32> {
func.func @reshape_missing_size(%a: tensor<2x6xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[-1,4]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Reshape"(%a, %k0) : (tensor<2x6xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @reshape_dynamic(
// CHECK-SAME: -> tensor<?x3xf32> {
func.func @reshape_dynamic(%a: tensor<?x6xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[-1,3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Reshape"(%a, %k0) : (tensor<?x6xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @reshape_beside_zero(
// CHECK-SAME: -> tensor<0x6xf32> {
func.func @reshape_beside_zero(%a: tensor<0x6xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[0,-1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Reshape"(%a, %k0) : (tensor<0x6xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @expand_dims(
// CHECK-SAME: -> tensor<2x3x1xf32> {
func.func @expand_dims(%a: tensor<2x3xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.ExpandDims"(%a, %k0) : (tensor<2x3xf32>, tensor<i32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @squeeze_all(
// CHECK-SAME: -> tensor<3xf32> {
func.func @squeeze_all(%a: tensor<1x3x1xf32>) -> tensor<*xf32> {
  %r = "tf.Squeeze"(%a) : (tensor<1x3x1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @squeeze_unknown_may_be_one(
// CHECK-SAME: -> tensor<*xf32> {
func.func @squeeze_unknown_may_be_one(%a: tensor<?x3xf32>) -> tensor<*xf32> {
  %r = "tf.Squeeze"(%a) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @squeeze_listed(
// CHECK-SAME: -> tensor<3x1xf32> {
func.func @squeeze_listed(%a: tensor<?x3x1xf32>) -> tensor<*xf32> {
  %r = "tf.Squeeze"(%a) {squeeze_dims = [0]} : (tensor<?x3x1xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @transpose(
// CHECK-SAME: -> tensor<4x2x?xf32> {
func.func @transpose(%a: tensor<2x?x4xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[2,0,1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %r = "tf.Transpose"(%a, %k0) : (tensor<2x?x4xf32>, tensor<3xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @tile(
// CHECK-SAME: -> tensor<6x0x?xf32> {
func.func @tile(%a: tensor<2x?x?xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[3,0,1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %r = "tf.Tile"(%a, %k0) : (tensor<2x?x?xf32>, tensor<3xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @broadcast_to(
// CHECK-SAME: -> tensor<?x?x3xf32> {
func.func @broadcast_to(%a: tensor<1x3xf32>, %b: tensor<3xi32>) -> tensor<*xf32> {
  %r = "tf.BroadcastTo"(%a, %b) : (tensor<1x3xf32>, tensor<3xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @pad(
// CHECK-SAME: -> tensor<5x?xf32> {
func.func @pad(%a: tensor<2x?xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[[1,2],[0,1]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %r = "tf.Pad"(%a, %k0) : (tensor<2x?xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @batch_to_space(
// CHECK-SAME: -> tensor<2x3x6x1xf32> {
func.func @batch_to_space(%a: tensor<8x2x3x1xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[[0,1],[0,0]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %r = "tf.BatchToSpace"(%a, %k0) {block_size = 2} : (tensor<8x2x3x1xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @batch_to_space_nd(
// CHECK-SAME: -> tensor<2x4x5xf32> {
func.func @batch_to_space_nd(%a: tensor<6x2x5xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[3]> : tensor<1xi32>} : () -> tensor<1xi32>
  %k1 = "tf.Const"() {value = dense<[[1,1]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %r = "tf.BatchToSpaceND"(%a, %k0, %k1) : (tensor<6x2x5xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @space_to_batch_nd(
// CHECK-SAME: -> tensor<6x2x5xf32> {
func.func @space_to_batch_nd(%a: tensor<2x4x5xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[3]> : tensor<1xi32>} : () -> tensor<1xi32>
  %k1 = "tf.Const"() {value = dense<[[1,1]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %r = "tf.SpaceToBatchND"(%a, %k0, %k1) : (tensor<2x4x5xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @space_to_depth(
// CHECK-SAME: -> tensor<1x2x3x12xf32> {
func.func @space_to_depth(%a: tensor<1x4x6x3xf32>) -> tensor<*xf32> {
  %r = "tf.SpaceToDepth"(%a) {block_size = 2} : (tensor<1x4x6x3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @depth_to_space(
// CHECK-SAME: -> tensor<1x2x4x6xf32> {
func.func @depth_to_space(%a: tensor<1x8x2x3xf32>) -> tensor<*xf32> {
  %r = "tf.DepthToSpace"(%a) {block_size = 2, data_format = "NCHW"} : (tensor<1x8x2x3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @pack(
// CHECK-SAME: -> tensor<2x3x3xf32> {
func.func @pack(%a: tensor<2x?xf32>, %b: tensor<?x3xf32>, %c: tensor<*xf32>) -> tensor<*xf32> {
  %r = "tf.Pack"(%a, %b, %c) {axis = -2} : (tensor<2x?xf32>, tensor<?x3xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @unpack(
// CHECK-SAME: -> (tensor<3xf32>, tensor<3xf32>) {
func.func @unpack(%a: tensor<3x?xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %r:2 = "tf.Unpack"(%a) {axis = 1} : (tensor<3x?xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %r#0, %r#1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @concat(
// CHECK-SAME: -> tensor<4x5xf32> {
func.func @concat(%a: tensor<?x2xf32>, %b: tensor<4x3xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Concat"(%k0, %a, %b) : (tensor<i32>, tensor<?x2xf32>, tensor<4x3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @concat_unranked_part(
// CHECK-SAME: -> tensor<4x?xf32> {
func.func @concat_unranked_part(%a: tensor<4x2xf32>, %b: tensor<*xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.ConcatV2"(%a, %b, %k0) : (tensor<4x2xf32>, tensor<*xf32>, tensor<i32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @split(
// CHECK-SAME: -> (tensor<2x3xf32>, tensor<2x3xf32>) {
func.func @split(%a: tensor<2x6xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %k0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r:2 = "tf.Split"(%k0, %a) : (tensor<i32>, tensor<2x6xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %r#0, %r#1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @split_v(
// CHECK-SAME: -> (tensor<2xf32>, tensor<5xf32>) {
func.func @split_v(%a: tensor<7xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %k0 = "tf.Const"() {value = dense<[2,-1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k1 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r:2 = "tf.SplitV"(%a, %k0, %k1) : (tensor<7xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %r#0, %r#1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @slice(
// CHECK-SAME: -> tensor<4x2xf32> {
func.func @slice(%a: tensor<5x?xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[1,1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k1 = "tf.Const"() {value = dense<[-1,2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Slice"(%a, %k0, %k1) : (tensor<5x?xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @strided_backwards(
// CHECK-SAME: -> tensor<4xf32> {
func.func @strided_backwards(%a: tensor<7xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[-1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %k1 = "tf.Const"() {value = dense<[-100]> : tensor<1xi32>} : () -> tensor<1xi32>
  %k2 = "tf.Const"() {value = dense<[-2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.StridedSlice"(%a, %k0, %k1, %k2) : (tensor<7xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @strided_empty(
// CHECK-SAME: -> tensor<0xf32> {
func.func @strided_empty(%a: tensor<7xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[4]> : tensor<1xi32>} : () -> tensor<1xi32>
  %k1 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %k2 = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.StridedSlice"(%a, %k0, %k1, %k2) : (tensor<7xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @strided_dynamic_may_be_short(
// CHECK-SAME: -> tensor<?xf32> {
func.func @strided_dynamic_may_be_short(%a: tensor<?xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[0]> : tensor<1xi32>} : () -> tensor<1xi32>
  %k1 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %k2 = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.StridedSlice"(%a, %k0, %k1, %k2) : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @strided_masks(
// CHECK-SAME: -> tensor<3x4x1x3xf32> {
func.func @strided_masks(%a: tensor<2x3x4x5xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[1,0,0,9]> : tensor<4xi32>} : () -> tensor<4xi32>
  %k1 = "tf.Const"() {value = dense<[0,0,0,3]> : tensor<4xi32>} : () -> tensor<4xi32>
  %k2 = "tf.Const"() {value = dense<[1,1,1,1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %r = "tf.StridedSlice"(%a, %k0, %k1, %k2) {shrink_axis_mask = 1, ellipsis_mask = 2, new_axis_mask = 4, begin_mask = 8} : (tensor<2x3x4x5xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @gather(
// CHECK-SAME: -> tensor<2x?x3xf32> {
func.func @gather(%a: tensor<5x3xf32>, %b: tensor<2x?xi32>) -> tensor<*xf32> {
  %r = "tf.Gather"(%a, %b) : (tensor<5x3xf32>, tensor<2x?xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @gather_batched(
// CHECK-SAME: -> tensor<2x5x4xf32> {
func.func @gather_batched(%a: tensor<?x5x6xf32>, %b: tensor<2x4xi32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.GatherV2"(%a, %b, %k0) {batch_dims = -1} : (tensor<?x5x6xf32>, tensor<2x4xi32>, tensor<i32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @gather_nd(
// CHECK-SAME: -> tensor<3x6xf32> {
func.func @gather_nd(%a: tensor<4x5x6xf32>, %b: tensor<3x2xi32>) -> tensor<*xf32> {
  %r = "tf.GatherNd"(%a, %b) : (tensor<4x5x6xf32>, tensor<3x2xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @scatter_nd(
// CHECK-SAME: -> tensor<8xf32> {
func.func @scatter_nd(%a: tensor<3x1xi32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[8]> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.ScatterNd"(%a, %b, %k0) : (tensor<3x1xi32>, tensor<3xf32>, tensor<1xi32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @stitch(
// CHECK-SAME: -> tensor<3x3xf32> {
func.func @stitch(%a: tensor<2x3xf32>, %b: tensor<?xf32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[0,2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k1 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.DynamicStitch"(%k0, %k1, %a, %b) : (tensor<2xi32>, tensor<i32>, tensor<2x3xf32>, tensor<?xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @where(
// CHECK-SAME: -> tensor<?x2xi64> {
func.func @where(%a: tensor<2x3xi1>) -> tensor<*xi64> {
  %r = "tf.Where"(%a) : (tensor<2x3xi1>) -> tensor<*xi64>
  return %r : tensor<*xi64>
}

// CHECK-LABEL: @where_constant(
// CHECK-SAME: -> tensor<2x1xi64> {
func.func @where_constant() -> tensor<*xi64> {
  %k0 = "tf.Const"() {value = dense<[1,0,2]> : tensor<3xi32>} : () -> tensor<3xi32>
  %r = "tf.Where"(%k0) : (tensor<3xi32>) -> tensor<*xi64>
  return %r : tensor<*xi64>
}

// CHECK-LABEL: @matrix_diag(
// CHECK-SAME: -> tensor<2x3x3xf32> {
func.func @matrix_diag(%a: tensor<2x3xf32>) -> tensor<*xf32> {
  %r = "tf.MatrixDiag"(%a) : (tensor<2x3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @matrix_diag_above(
// CHECK-SAME: -> tensor<2x4x4xf32> {
func.func @matrix_diag_above(%a: tensor<2x3xf32>, %b: tensor<f32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %k1 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %k2 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.MatrixDiagV3"(%a, %k0, %k1, %k2, %b) : (tensor<2x3xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @matrix_diag_band(
// CHECK-SAME: -> tensor<3x5xf32> {
func.func @matrix_diag_band(%a: tensor<2x3xf32>, %b: tensor<f32>) -> tensor<*xf32> {
  %k0 = "tf.Const"() {value = dense<[0,1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %k1 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %k2 = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.MatrixDiagV3"(%a, %k0, %k1, %k2, %b) : (tensor<2x3xf32>, tensor<2xi32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @matrix_set_diag(
// CHECK-SAME: -> tensor<2x3x3xf32> {
func.func @matrix_set_diag(%a: tensor<?x3x3xf32>, %b: tensor<2x3xf32>) -> tensor<*xf32> {
  %r = "tf.MatrixSetDiag"(%a, %b) : (tensor<?x3x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
