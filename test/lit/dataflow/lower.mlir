// RUN: assay-opt %s --split-input-file --tf-lower-control-flow --verify-diagnostics | FileCheck %s

!t = tensor<f32>
!p = tensor<i1>

// The branch waits for the check before it, and the check after it waits for
// whichever side ran.
// CHECK-LABEL: func @branch
// CHECK-NEXT: %[[BEFORE:.*]] = "_tf.Assert"(%arg1, %arg0)
// CHECK-NEXT: %[[BOOL:.*]]:2 = "_tf.ToBool"(%arg0)
// CHECK-NEXT: %[[P:.*]]:2 = "_tf.Identity"(%[[BOOL]]#0, %[[BEFORE]])
// CHECK-NEXT: %[[SIDES:.*]], %[[TRUE:.*]], %{{.*}} = "_tf.Switch"(%[[P]]#0, %[[P]]#0)
// CHECK-NEXT: %[[PIVOT:.*]]:2 = "_tf.Identity"(%[[SIDES]])
// CHECK-NEXT: %[[ONE:.*]]:2 = "_tf.Const"(%[[PIVOT]]#1)
// CHECK-NEXT: %{{.*}}, %[[Q:.*]], %{{.*}} = "_tf.Switch"(%arg1, %[[P]]#0)
// CHECK-NEXT: %{{.*}}, %[[X:.*]], %{{.*}} = "_tf.Switch"(%arg0, %[[P]]#0)
// CHECK-NEXT: %[[INSIDE:.*]] = "_tf.Assert"(%[[Q]], %[[X]])
// CHECK-NEXT: %[[R:.*]], %{{.*}}, %{{.*}} = "_tf.Merge"(%[[ONE]]#0, %[[X]])
// CHECK-NEXT: %[[ELSE:.*]]:2 = "_tf.Identity"(%[[SIDES]])
// CHECK-NEXT: %[[THEN:.*]]:2 = "_tf.Identity"(%[[TRUE]], %[[INSIDE]])
// CHECK-NEXT: %[[DONE:control[_0-9]*]] = "_tf.Merge"(%[[ELSE]]#0, %[[THEN]]#0)
// CHECK-NEXT: "_tf.Assert"(%arg1, %arg0, %[[DONE]])
// CHECK-NEXT: return %[[R]]
// CHECK-NOT: func private
func.func @branch(%x: !t, %p: !p) -> !t {
  "tf.Assert"(%p, %x) : (!p, !t) -> ()
  %r = "tf.If"(%x, %x, %p) {then_branch = @checked, else_branch = @one, is_stateless = false} : (!t, !t, !p) -> !t
  "tf.Assert"(%p, %x) : (!p, !t) -> ()
  return %r : !t
}
func.func private @checked(%x: !t, %p: !p) -> !t {
  "tf.Assert"(%p, %x) : (!p, !t) -> ()
  return %x : !t
}
func.func private @one(%x: !t, %p: !p) -> !t {
  %one = "tf.Const"() {value = dense<1.0> : !t} : () -> !t
  return %one : !t
}

// -----

!p = tensor<i1>

// The body's result is a loop constant, so it must hang on the pivot lest the
// loop never end. The variable's type covers both shapes.
// CHECK-LABEL: func @loop
// CHECK-NEXT: %[[BACK:.*]], %{{.*}} = "_tf.NextIteration.source"() {{.*}} -> (tensor<?xf32>,
// CHECK-NEXT: %[[IN:.*]], %{{.*}} = "_tf.Enter"(%arg0) <{frame_name = "loop/while_0", is_constant = false, parallel_iterations = 2 : i64}>
// CHECK-NEXT: %[[V:.*]], %{{.*}}, %[[HEADER:.*]] = "_tf.Merge"(%[[IN]], %[[BACK]])
// CHECK-NEXT: %[[P:.*]], %{{.*}} = "_tf.Enter"(%arg2) {{.*}} is_constant = true
// CHECK-NEXT: %[[TEST:.*]]:2 = "_tf.Identity"(%[[P]], %[[HEADER]])
// CHECK-NEXT: %[[GO:.*]], %{{.*}} = "_tf.LoopCond"(%[[TEST]]#0, %[[HEADER]])
// CHECK-NEXT: %[[LAST:.*]], %[[AGAIN:.*]], %{{.*}} = "_tf.Switch"(%[[V]], %[[GO]])
// CHECK: %[[PIVOT:.*]]:2 = "_tf.Identity"(%[[AGAIN]])
// CHECK: %[[CHECKED:.*]] = "_tf.Assert"
// CHECK-NEXT: %[[Y:.*]], %{{.*}} = "_tf.Enter"(%arg1) {{.*}} is_constant = true
// CHECK-NEXT: %[[GATED:.*]]:2 = "_tf.Identity"(%[[Y]], %[[PIVOT]]#1)
// CHECK-NEXT: %[[NEXT:.*]]:2 = "_tf.Identity"(%[[GATED]]#0) : (tensor<3xf32>) -> (tensor<?xf32>,
// CHECK-NEXT: "_tf.NextIteration.sink"(%[[NEXT]]#0, %[[CHECKED]])
// CHECK-NEXT: %[[OUT:.*]], %[[DONE:.*]] = "_tf.Exit"(%[[LAST]])
// CHECK-NEXT: "_tf.Assert"(%arg2, %arg2, %[[DONE]])
// CHECK-NEXT: return %[[OUT]]
func.func @loop(%x: tensor<2xf32>, %y: tensor<3xf32>, %p: !p) -> tensor<?xf32> {
  %r = "tf.WhileRegion"(%x) ({
  ^cond(%v: tensor<?xf32>):
    "tf.Yield"(%p) : (!p) -> ()
  }, {
  ^body(%v: tensor<?xf32>):
    "tf.Assert"(%p, %v) : (!p, tensor<?xf32>) -> ()
    "tf.Yield"(%y) : (tensor<3xf32>) -> ()
  }) {is_stateless = false, parallel_iterations = 2, shape_invariant} : (tensor<2xf32>) -> tensor<?xf32>
  "tf.Assert"(%p, %p) : (!p, !p) -> ()
  return %r : tensor<?xf32>
}

// -----

// A callee stays if it is also called.
// CHECK-LABEL: func @called_too
// CHECK: "_tf._SwitchN"(%arg0, %{{.*}}) {num_outs = 2 : i64}
// CHECK: "_tf.func.call"(%{{.*}}) {callee = @negate}
// CHECK: func private @negate
// CHECK-NEXT: "_tf.Neg"
func.func @called_too(%i: tensor<i32>) -> tensor<i32> {
  %a = "tf.Case"(%i, %i) {branches = [@negate, @negate], is_stateless = true} : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %b = call @negate(%a) : (tensor<i32>) -> tensor<i32>
  return %b : tensor<i32>
}
func.func private @negate(%i: tensor<i32>) -> tensor<i32> {
  %r = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

func.func @recursive(%p: tensor<i1>) {
  // expected-error@+1 {{cannot be lowered: it is recursive}}
  "tf.If"(%p, %p) {then_branch = @recursive, else_branch = @recursive, is_stateless = true} : (tensor<i1>, tensor<i1>) -> ()
  return
}

// -----

func.func private @elsewhere(tensor<i1>) -> tensor<i1>
func.func @external(%p: tensor<i1>) {
  // expected-error@+1 {{each function and region must have a body of one block}}
  %r = "tf.While"(%p) {cond = @elsewhere, body = @elsewhere, is_stateless = true} : (tensor<i1>) -> tensor<i1>
  return
}

// -----

// A frame needs a variable to run at all.
// CHECK-LABEL: func @no_variables
// CHECK-NEXT: %[[TOKEN:.*]]:2 = "_tf.Const"()
// CHECK: "_tf.Enter"(%[[TOKEN]]#0)
// CHECK: %[[HEADER:control[_0-9]*]] = "_tf.Merge"
// CHECK-NEXT: "_tf.Poll"(%[[HEADER]])
// CHECK: "_tf.Exit"
func.func @no_variables() {
  "tf.WhileRegion"() ({
    %go = "tf.Poll"() : () -> tensor<i1>
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}
