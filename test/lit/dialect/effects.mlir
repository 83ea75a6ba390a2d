// What MLIR's generic passes may do with `tf` ops.

// RUN: assay-opt %s -inline -cse -canonicalize | FileCheck %s

!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: @unused
// CHECK-NEXT: tf.Assert
// CHECK-NEXT: tf.IfRegion
// CHECK-NEXT: tf.AssignVariableOp
// CHECK-NOT: tf.IfRegion
// CHECK: return
func.func @unused(%c: tensor<i1>, %x: tensor<f32>, %v: !var) {
  %0 = "tf.Exp"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.ReadVariableOp"(%v) : (!var) -> tensor<f32>
  "tf.Assert"(%c, %x) : (tensor<i1>, tensor<f32>) -> ()
  "tf.IfRegion"(%c) ({
    "tf.AssignVariableOp"(%v, %x) : (!var, tensor<f32>) -> ()
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (tensor<i1>) -> ()
  "tf.IfRegion"(%c) ({ "tf.Yield"() : () -> () }, { "tf.Yield"() : () -> () })
      {is_stateless = true} : (tensor<i1>) -> ()
  return
}

// CHECK-LABEL: @distinct
// CHECK-COUNT-2: tf.Placeholder
// CHECK-NEXT: tf.ReadVariableOp
// CHECK-NEXT: tf.AssignAddVariableOp
// CHECK-NEXT: tf.ReadVariableOp
func.func @distinct(%v: !var) -> (tensor<f32>, tensor<f32>, tensor<f32>) {
  %a = "tf.Placeholder"() : () -> tensor<f32>
  %b = "tf.Placeholder"() : () -> tensor<f32>
  %0 = "tf.ReadVariableOp"(%v) : (!var) -> tensor<f32>
  "tf.AssignAddVariableOp"(%v, %a) : (!var, tensor<f32>) -> ()
  %1 = "tf.ReadVariableOp"(%v) : (!var) -> tensor<f32>
  return %b, %0, %1 : tensor<f32>, tensor<f32>, tensor<f32>
}

// CHECK-LABEL: @commutes
// CHECK: %[[TWO:.*]] = "tf.Const"
// CHECK: "tf.Mul"(%arg0, %[[TWO]])
func.func @commutes(%x: tensor<i32>) -> tensor<i32> {
  %two = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Mul"(%two, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: @inlined
// CHECK-NEXT: "tf.Cast"(%arg0)
// CHECK-NEXT: tf.Neg
// CHECK-NEXT: return
func.func @inlined(%x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.PartitionedCall"(%x) {f = @negate} : (tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func private @negate(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
