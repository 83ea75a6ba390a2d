// RUN: assay-opt %s --split-input-file --tf-raise-control-flow | FileCheck %s --implicit-check-not=_tf

!t = tensor<f32>
!p = tensor<i1>
!c = !_tf.control

// A branch as tf.cond makes it: pivots, a constant hung on one, and a copy of
// the predicate. The Merge lists the true side first.
// CHECK-LABEL: func @branch
// CHECK-NEXT: %[[R:.*]]:2 = "tf.If"(%arg1, %arg0) <{else_branch = @branch_else, is_stateless = true, then_branch = @branch_then}>
// CHECK-NEXT: return %[[R]]#0, %[[R]]#1
// CHECK: func private @branch_else
// CHECK-NEXT: %[[I:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}>
// CHECK-NEXT: return %arg0, %[[I]]
// CHECK: func private @branch_then
// CHECK-NEXT: %[[K:.*]] = "tf.Const"() <{value = dense<2.0{{.*}}>
// CHECK-NEXT: %[[Y:.*]] = "tf.Mul"(%arg0, %[[K]])
// CHECK-NEXT: %[[I:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}>
// CHECK-NEXT: return %[[Y]], %[[I]]
func.func @branch(%x: !t, %p: !p) -> (!t, tensor<i32>) {
  %pivots:3 = "_tf.Switch"(%p, %p) : (!p, !p) -> (!p, !p, !c)
  %unused:2 = "_tf.Identity"(%pivots#0) : (!p) -> (!p, !c)
  %pivot:2 = "_tf.Identity"(%pivots#1) : (!p) -> (!p, !c)
  %copy:2 = "_tf.Identity"(%p) : (!p) -> (!p, !c)
  %two:2 = "_tf.Const"(%pivot#1) {value = dense<2.0> : !t} : (!c) -> (!t, !c)
  %a:3 = "_tf.Switch"(%x, %copy#0) : (!t, !p) -> (!t, !t, !c)
  %b:3 = "_tf.Switch"(%x, %copy#0) : (!t, !p) -> (!t, !t, !c)
  %y:2 = "_tf.Mul"(%a#1, %two#0) : (!t, !t) -> (!t, !c)
  %m:3 = "_tf.Merge"(%y#0, %b#0) : (!t, !t) -> (!t, tensor<i32>, !c)
  return %m#0, %m#1 : !t, tensor<i32>
}

// -----

!t = tensor<f32>
!p = tensor<i1>
!c = !_tf.control

// As in a gradient, a later branch reads both a value from inside an earlier
// one and that one's result.
// CHECK-LABEL: func @reentered
// CHECK-NEXT: %[[A:.*]]:2 = "tf.If"(%arg1, %arg0)
// CHECK-NEXT: %[[G:.*]] = "tf.Neg"(%[[A]]#0)
// CHECK-NEXT: %[[B:.*]] = "tf.If"(%arg1, %[[G]], %[[A]]#1)
// CHECK-NEXT: return %[[B]]
// CHECK: "tf.Mul"(%arg0, %arg1)
// CHECK: %[[FILLER:.*]] = "tf.Const"() <{value = dense<0.0{{.*}}>
// CHECK-NEXT: return %arg0, %[[FILLER]]
// CHECK: %[[E:.*]] = "tf.Exp"(%arg0)
// CHECK-NEXT: return %[[E]], %[[E]]
func.func @reentered(%x: !t, %p: !p) -> !t {
  %a:3 = "_tf.Switch"(%x, %p) : (!t, !p) -> (!t, !t, !c)
  %e:2 = "_tf.Exp"(%a#1) : (!t) -> (!t, !c)
  %y:3 = "_tf.Merge"(%a#0, %e#0) : (!t, !t) -> (!t, tensor<i32>, !c)
  %g:2 = "_tf.Neg"(%y#0) : (!t) -> (!t, !c)
  %b:3 = "_tf.Switch"(%g#0, %p) : (!t, !p) -> (!t, !t, !c)
  %d:2 = "_tf.Mul"(%b#1, %e#0) : (!t, !t) -> (!t, !c)
  %r:3 = "_tf.Merge"(%b#0, %d#0) : (!t, !t) -> (!t, tensor<i32>, !c)
  return %r#0 : !t
}

// -----

!t = tensor<f32>
!p = tensor<i1>
!c = !_tf.control

// The control edges put the second check between the other two.
// CHECK-LABEL: func @order
// CHECK-NEXT: "tf.If"(%arg0, %arg0) <{else_branch = @{{.*}}, is_stateless = false, then_branch = @[[FIRST:.*]]}>
// CHECK-NEXT: "tf.Assert"(%arg0, %arg0) <{summarize = 2 : i64}>
// CHECK-NEXT: "tf.If"(%arg0, %arg0) <{else_branch = @{{.*}}, is_stateless = false, then_branch = @[[THIRD:.*]]}>
// CHECK: func private @[[THIRD]](
// CHECK-NEXT: summarize = 3
// CHECK: func private @[[FIRST]](
// CHECK-NEXT: summarize = 1
func.func @order(%p: !p) {
  %s:3 = "_tf.Switch"(%p, %p) : (!p, !p) -> (!p, !p, !c)
  %first = "_tf.Assert"(%s#1, %s#1) {summarize = 1} : (!p, !p) -> !c
  %after:2 = "_tf.Identity"(%s#1, %first) : (!p, !c) -> (!p, !c)
  %done:3 = "_tf.Merge"(%s#0, %after#0) : (!p, !p) -> (!p, tensor<i32>, !c)
  %second = "_tf.Assert"(%p, %p, %done#2) {summarize = 2} : (!p, !p, !c) -> !c
  %third = "_tf.Assert"(%s#1, %s#1, %second) {summarize = 3} : (!p, !p, !c) -> !c
  return
}

// -----

!t = tensor<i32>
!p = tensor<i1>
!c = !_tf.control

// The loop constant comes first, and the Merge's index becomes a variable.
// CHECK-LABEL: func @loop
// CHECK-NEXT: %[[FIRST:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}>
// CHECK-NEXT: %[[W:.*]]:3 = "tf.While"(%arg0, %[[FIRST]], %arg1) <{body = @loop_body, cond = @loop_cond, is_stateless = true, parallel_iterations = 4 : i64}>
// CHECK-NEXT: return %[[W]]#0
// CHECK: func private @loop_cond
// CHECK-NEXT: %[[LIMIT:.*]] = "tf.Abs"(%arg2)
// CHECK-NEXT: "tf.Less"(%arg0, %[[LIMIT]])
// CHECK: func private @loop_body
// CHECK-NEXT: %[[SUM:.*]] = "tf.AddN"(%arg0, %arg1, %arg2)
// CHECK-NEXT: %[[LATER:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}>
// CHECK-NEXT: return %[[SUM]], %[[LATER]], %arg2
func.func @loop(%x: !t, %n: !t) -> !t {
  %k:2 = "_tf.Enter"(%n) {frame_name = "f", is_constant = true} : (!t) -> (!t, !c)
  %limit:2 = "_tf.Abs"(%k#0) : (!t) -> (!t, !c)
  %back:2 = "_tf.NextIteration.source"() {name = "x", id = 0} : () -> (!t, !c)
  %in:2 = "_tf.Enter"(%x) {frame_name = "f", parallel_iterations = 4} : (!t) -> (!t, !c)
  %v:3 = "_tf.Merge"(%back#0, %in#0) : (!t, !t) -> (!t, !t, !c)
  %less:2 = "_tf.Less"(%v#0, %limit#0) : (!t, !t) -> (!p, !c)
  %go:2 = "_tf.LoopCond"(%less#0) : (!p) -> (!p, !c)
  %s:3 = "_tf.Switch"(%v#0, %go#0) : (!t, !p) -> (!t, !t, !c)
  %sum:2 = "_tf.AddN"(%s#1, %v#1, %k#0) : (!t, !t, !t) -> (!t, !c)
  %sent = "_tf.NextIteration.sink"(%sum#0) {name = "x", id = 0} : (!t) -> !c
  %out:2 = "_tf.Exit"(%s#0) : (!t) -> (!t, !c)
  return %out#0 : !t
}

// -----

// The body reads what the test computed, which must still run once a trip.
// CHECK-LABEL: func @shared_header
// CHECK-NEXT: %[[H:.*]]:2 = "tf.StatefulPartitionedCall"(%arg0) {{.*}} f = @shared_header_header
// CHECK-NEXT: %[[W:.*]]:3 = "tf.While"(%arg0, %[[H]]#0, %[[H]]#1) {{.*}} is_stateless = false
// CHECK-NEXT: %[[Y:.*]] = "tf.Neg"(%[[W]]#1)
// CHECK-NEXT: return %[[Y]]
// CHECK: func private @shared_header_header
// CHECK-NEXT: "tf.Draw"(%arg0)
// CHECK: func private @shared_header_cond
// CHECK-NEXT: return %arg2
// CHECK: func private @shared_header_body
// CHECK-NEXT: %[[H:.*]]:2 = "tf.StatefulPartitionedCall"(%arg1)
// CHECK-NEXT: return %arg1, %[[H]]#0, %[[H]]#1
func.func @shared_header(%x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %back:3 = tf_executor.NextIteration.Source : tensor<f32>
    %in:2 = tf_executor.Enter %x frame "f" : tensor<f32>
    %v:3 = tf_executor.Merge %in#0, %back#0 : tensor<f32>
    %d:3 = tf_executor.island wraps "tf.Draw"(%v#0) : (tensor<f32>) -> (tensor<f32>, tensor<i1>)
    %go:2 = tf_executor.LoopCond %d#1 : tensor<i1>
    %s:3 = tf_executor.Switch %d#0, %go#0 : tensor<f32>
    tf_executor.NextIteration.Sink[%back#1] %s#1 : tensor<f32>
    %y:2 = tf_executor.island wraps "tf.Neg"(%s#0) : (tensor<f32>) -> tensor<f32>
    %out:2 = tf_executor.Exit %y#0 : tensor<f32>
    tf_executor.fetch %out#0 : tensor<f32>
  }
  return %r : tensor<f32>
}

// -----

// Islands may hold regions and other dialects' ops.
// CHECK-LABEL: func @islands
// CHECK-NEXT: "tf.Case"(%arg2, %arg1, %arg0) <{branches = [@islands_case, @islands_case_0]
// CHECK: func private @islands_case(
// CHECK-NEXT: "tf.IfRegion"(%arg0)
// CHECK-NEXT: "tf.Yield"(%arg1)
// CHECK: func private @islands_case_0(
// CHECK-NEXT: arith.negf %arg1
func.func @islands(%x: tensor<f32>, %p: tensor<i1>, %i: tensor<i32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %s:3 = tf_executor._SwitchN %x, %i of 2 : tensor<f32>
    %a:2 = tf_executor.island {
      %y = "tf.IfRegion"(%p) ({
        "tf.Yield"(%s#0) : (tensor<f32>) -> ()
      }, {
        "tf.Yield"(%s#0) : (tensor<f32>) -> ()
      }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
      tf_executor.yield %y : tensor<f32>
    }
    %b:2 = tf_executor.island wraps "arith.negf"(%s#1) : (tensor<f32>) -> tensor<f32>
    %m:3 = tf_executor.Merge %a#0, %b#0 : tensor<f32>
    tf_executor.fetch %m#0 : tensor<f32>
  }
  return %r : tensor<f32>
}

// -----

!p = tensor<i1>
!c = !_tf.control

// A value of any type can cross from one part of a branch to a later one.
// CHECK-LABEL: func @fillers
// CHECK: "tf.Const"() <{value = dense<false> : tensor<3xi1>}>
// CHECK-NEXT: "tf.Const"() <{value = dense<{{.*}}> : tensor<0x2xcomplex<f32>>}>
// CHECK-NEXT: "tf.Identity"{{.*}} -> tensor<?x2xcomplex<f32>>
// CHECK-NEXT: "tf.FakeParam"() {shape = #tf_type.shape<>} : () -> tensor<*x!tf_type.string>
func.func @fillers(%p: !p) {
  %s:3 = "_tf.Switch"(%p, %p) : (!p, !p) -> (!p, !p, !c)
  %v:5 = "_tf.Make"(%s#1) : (!p) -> (!p, tensor<3xi1>, tensor<?x2xcomplex<f32>>, tensor<*x!tf_type.string>, !c)
  %m:3 = "_tf.Merge"(%s#0, %v#0) : (!p, !p) -> (!p, tensor<i32>, !c)
  %taken = "_tf.Take"(%v#1, %v#2, %v#3, %m#2) : (tensor<3xi1>, tensor<?x2xcomplex<f32>>, tensor<*x!tf_type.string>, !c) -> !c
  return
}
