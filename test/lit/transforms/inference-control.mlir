// Inference through branches and loops, in both forms.
// RUN: assay-opt %s --allow-unregistered-dialect --tf-shape-inference -o %t
// RUN: FileCheck %s < %t
// RUN: assay-opt %t --allow-unregistered-dialect --tf-shape-inference | diff %t -

func.func private @keep(%a: tensor<*xf32>) -> tensor<*xf32> {
  return %a : tensor<*xf32>
}
func.func private @double(%a: tensor<*xf32>) -> tensor<*xf32> {
  %twice = "tf.Const"() {value = dense<[2, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Tile"(%a, %twice) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @if_and_case(
// CHECK-SAME: -> (tensor<?x3xf32>, tensor<4x3xf32>) {
func.func @if_and_case(%c: tensor<i1>, %i: tensor<i32>, %a: tensor<2x3xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %0 = "tf.If"(%c, %a) {then_branch = @keep, else_branch = @double, is_stateless = true} : (tensor<i1>, tensor<2x3xf32>) -> tensor<*xf32>
  %1 = "tf.Case"(%i, %a) {branches = [@double, @double], is_stateless = true} : (tensor<i32>, tensor<2x3xf32>) -> tensor<*xf32>
  return %0, %1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @branch_regions(
// CHECK-SAME: -> (tensor<?xf32>, tensor<2xf32>) {
func.func @branch_regions(%c: tensor<i1>, %i: tensor<i32>, %a: tensor<2xf32>, %b: tensor<3xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %0 = "tf.IfRegion"(%c) ({
    "tf.Yield"(%a) : (tensor<2xf32>) -> ()
  }, {
    "tf.Yield"(%b) : (tensor<3xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<*xf32>
  %1 = "tf.CaseRegion"(%i) ({
    "tf.Yield"(%a) : (tensor<2xf32>) -> ()
  }) {is_stateless = true} : (tensor<i32>) -> tensor<*xf32>
  return %0, %1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @cond(
// CHECK-SAME: %arg1: tensor<2x3xf32>, %arg2: tensor<?x3xf32>)
func.func private @cond(%go: tensor<i1>, %a: tensor<*xf32>, %b: tensor<*xf32>) -> tensor<i1> {
  return %go : tensor<i1>
}
func.func private @body(%go: tensor<i1>, %a: tensor<*xf32>, %b: tensor<*xf32>) -> (tensor<i1>, tensor<*xf32>, tensor<*xf32>) {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %stop = "tf.LogicalNot"(%go) : (tensor<i1>) -> tensor<i1>
  %same = "tf.Neg"(%a) : (tensor<*xf32>) -> tensor<*xf32>
  %more = "tf.ConcatV2"(%a, %b, %axis) : (tensor<*xf32>, tensor<*xf32>, tensor<i32>) -> tensor<*xf32>
  return %stop, %same, %more : tensor<i1>, tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @one_value_grows(
// CHECK-SAME: -> (tensor<2x3xf32>, tensor<?x3xf32>) {
func.func @one_value_grows(%go: tensor<i1>, %a: tensor<2x3xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %r:3 = "tf.While"(%go, %a, %a) {cond = @cond, body = @body, is_stateless = true, shape_invariant} : (tensor<i1>, tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<i1>, tensor<*xf32>, tensor<*xf32>)
  return %r#1, %r#2 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: @may_not_run(
// CHECK-SAME: -> tensor<?xf32> {
func.func @may_not_run(%go: tensor<i1>, %a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %r = "tf.WhileRegion"(%a) ({
  ^bb0(%x: tensor<*xf32>):
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%x: tensor<*xf32>):
    "tf.Yield"(%b) : (tensor<3xf32>) -> ()
  }) {is_stateless = true, shape_invariant} : (tensor<2xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// The counter is 0 on the first trip only.
// CHECK-LABEL: @counter(
// CHECK: "tf.Fill"{{.*}} -> tensor<?x7xf32>
func.func @counter(%go: tensor<i1>, %v: tensor<f32>) {
  %start = "tf.Const"() {value = dense<[0, 7]> : tensor<2xi32>} : () -> tensor<2xi32>
  %step = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.WhileRegion"(%start) ({
  ^bb0(%n: tensor<2xi32>):
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%n: tensor<2xi32>):
    %filled = "tf.Fill"(%n, %v) : (tensor<2xi32>, tensor<f32>) -> tensor<*xf32>
    %next = "tf.AddV2"(%n, %step) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    "tf.Yield"(%next) : (tensor<2xi32>) -> ()
  }) {is_stateless = true} : (tensor<2xi32>) -> tensor<2xi32>
  return
}
