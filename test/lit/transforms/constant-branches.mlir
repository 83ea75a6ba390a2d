// A branch on a constant becomes the side that it takes.
// RUN: assay-opt %s --canonicalize | FileCheck %s

func.func private @first(%a: tensor<f32>) -> tensor<f32> { return %a : tensor<f32> }
func.func private @last(%a: tensor<f32>) -> tensor<f32> { return %a : tensor<f32> }

// CHECK-LABEL: @if_false(
// CHECK-NEXT: "tf.StatefulPartitionedCall"(%arg0) {{.*}}f = @last
func.func @if_false(%a: tensor<f32>) -> tensor<f32> {
  %c = "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
  %r = "tf.If"(%c, %a) {then_branch = @first, else_branch = @last, is_stateless = false} : (tensor<i1>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// Any vector that has elements counts as true.
// CHECK-LABEL: @if_vector(
// CHECK: "tf.If"
func.func @if_vector(%a: tensor<f32>) -> tensor<f32> {
  %c = "tf.Const"() {value = dense<false> : tensor<1xi1>} : () -> tensor<1xi1>
  %r = "tf.If"(%c, %a) {then_branch = @first, else_branch = @last, is_stateless = false} : (tensor<1xi1>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// The call stays though nothing uses its result: it may have effects.
// CHECK-LABEL: @case_negative(
// CHECK-NEXT: "tf.StatefulPartitionedCall"(%arg0) {{.*}}f = @last
func.func @case_negative(%a: tensor<f32>) {
  %c = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Case"(%c, %a) {branches = [@first, @last], is_stateless = false} : (tensor<i32>, tensor<f32>) -> tensor<f32>
  return
}

// CHECK-LABEL: @if_region(
// CHECK-NEXT: "tf.Neg"(%arg0)
// CHECK-NEXT: "tf.Cast"(%0) {{.*}}-> tensor<*xf32>
// CHECK-NEXT: return %1
func.func @if_region(%a: tensor<2xf32>) -> tensor<*xf32> {
  %c = "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
  %r = "tf.IfRegion"(%c) ({
    %n = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
    "tf.Yield"(%n) : (tensor<2xf32>) -> ()
  }, {
    "tf.Yield"(%a) : (tensor<2xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: @case_region(
// CHECK-NEXT: return %arg0
func.func @case_region(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %c = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.CaseRegion"(%c) ({
    "tf.Yield"(%a) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%b) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i32>) -> tensor<f32>
  return %r : tensor<f32>
}
