// Inference across calls and blocks.
// RUN: assay-opt %s --allow-unregistered-dialect --tf-shape-inference -o %t
// RUN: FileCheck %s < %t
// RUN: assay-opt %t --allow-unregistered-dialect --tf-shape-inference | diff %t -

// CHECK-LABEL: @shared(
// CHECK-SAME: tensor<2x?xf32>) -> tensor<2x?xf32> {
func.func private @shared(%a: tensor<*xf32>) -> tensor<*xf32> {
  return %a : tensor<*xf32>
}

// CHECK-LABEL: @two_callers(
// CHECK: "tf.PartitionedCall"{{.*}} -> tensor<2x?xf32>
// CHECK: "tf.Cast"(%{{.*}}) {{.*}}(tensor<2x4xf32>) -> tensor<2x?xf32>
// CHECK: call @shared{{.*}} : (tensor<2x?xf32>) -> tensor<2x?xf32>
func.func @two_callers(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  %0 = "tf.PartitionedCall"(%a) {f = @shared} : (tensor<2x3xf32>) -> tensor<*xf32>
  %1 = "tf.Neg"(%b) : (tensor<2x4xf32>) -> tensor<*xf32>
  %2 = call @shared(%1) : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// Anyone may call a public function.
// CHECK-LABEL: @public(
// CHECK-SAME: tensor<?xf32>) -> tensor<?xf32> {
func.func @public(%a: tensor<?xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%a) : (tensor<?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @used_by_unknown_op(
// CHECK-SAME: tensor<?xf32>) -> tensor<*xf32> {
func.func private @used_by_unknown_op(%a: tensor<?xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%a) : (tensor<?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @calls_exposed_functions(%a: tensor<2xf32>) {
  %0 = "tf.PartitionedCall"(%a) {f = @public} : (tensor<2xf32>) -> tensor<*xf32>
  %1 = "tf.PartitionedCall"(%a) {f = @used_by_unknown_op} : (tensor<2xf32>) -> tensor<*xf32>
  "tf.MapSomehow"() {f = @used_by_unknown_op} : () -> ()
  return
}

// CHECK-LABEL: @grow(
// CHECK-SAME: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func private @grow(%stop: i1, %a: tensor<*xf32>) -> tensor<*xf32> {
  cf.cond_br %stop, ^done, ^again
^again:
  %twice = "tf.Const"() {value = dense<[2, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Tile"(%a, %twice) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
  %true = arith.constant true
  %1 = call @grow(%true, %0) : (i1, tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
^done:
  return %a : tensor<*xf32>
}

// CHECK-LABEL: @recursion(
// CHECK-SAME: -> tensor<?x3xf32> {
func.func @recursion(%stop: i1, %a: tensor<1x3xf32>) -> tensor<*xf32> {
  %0 = tensor.cast %a : tensor<1x3xf32> to tensor<*xf32>
  %1 = call @grow(%stop, %0) : (i1, tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @blocks(
// CHECK-SAME: -> tensor<?xf32> {
// CHECK: ^bb1(%{{.*}}: tensor<2xf32>):
func.func @blocks(%c: i1, %a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<*xf32>
  %1 = "tf.Neg"(%b) : (tensor<3xf32>) -> tensor<*xf32>
  cf.cond_br %c, ^left(%0 : tensor<*xf32>), ^right
^left(%x: tensor<*xf32>):
  return %x : tensor<*xf32>
^right:
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @filled(
// CHECK-SAME: -> tensor<4x5xf32> {
func.func private @filled(%sizes: tensor<?xi32>, %v: tensor<f32>) -> tensor<*xf32> {
  %0 = "tf.Fill"(%sizes, %v) : (tensor<?xi32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @constant_argument(%v: tensor<f32>) {
  %sizes = "tf.Const"() {value = dense<[4, 5]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.PartitionedCall"(%sizes, %v) {f = @filled} : (tensor<2xi32>, tensor<f32>) -> tensor<*xf32>
  return
}

func.func private @imported(%a: tensor<*xf32>) -> tensor<*xf32> {
  return %a : tensor<*xf32>
}

// CHECK-LABEL: @legacy_call(
// CHECK-SAME: -> tensor<2xf32> {
func.func @legacy_call(%a: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.LegacyCall"(%a) {f = @imported} : (tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
