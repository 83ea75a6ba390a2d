// RUN: assay-opt %s --tf-control-to-executor | assay-opt | FileCheck %s

!p = tensor<i1>
!c = !_tf.control

// The check in the loop is fetched through the Exit, so pruning keeps it. The
// unused LogicalNot is not fetched.
// CHECK-LABEL: func @loop
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: %[[BACK:.*]], %[[TOKEN:.*]], %{{.*}} = tf_executor.NextIteration.Source
// CHECK-NEXT: %[[IN:.*]], %{{.*}} = tf_executor.Enter %arg0 frame "f"
// CHECK-NEXT: tf_executor.Merge %[[IN]], %[[BACK]]
// CHECK: %[[CHECKED:.*]] = tf_executor.island wraps "tf.Assert"(%{{.*}}) <{summarize = 1 : i64}>
// CHECK-NEXT: tf_executor.NextIteration.Sink[%[[TOKEN]]] %{{.*}}, %[[CHECKED]]
// CHECK-NEXT: %{{.*}}, %[[DONE:.*]] = tf_executor.Exit
// CHECK-NEXT: tf_executor.island wraps "tf.LogicalNot"(%arg0)
// CHECK-NEXT: tf_executor.fetch %arg0, %[[DONE]] :
func.func @loop(%p: !p) -> !p {
  %in:2 = "_tf.Enter"(%p) {frame_name = "f"} : (!p) -> (!p, !c)
  %back:2 = "_tf.NextIteration.source"() {name = "p", id = 0} : () -> (!p, !c)
  %v:3 = "_tf.Merge"(%in#0, %back#0) : (!p, !p) -> (!p, tensor<i32>, !c)
  %go:2 = "_tf.LoopCond"(%v#0) : (!p) -> (!p, !c)
  %s:3 = "_tf.Switch"(%v#0, %go#0) : (!p, !p) -> (!p, !p, !c)
  %checked = "_tf.Assert"(%s#1, %s#1) <{summarize = 1}> : (!p, !p) -> !c
  %sent = "_tf.NextIteration.sink"(%s#1, %checked) {name = "p", id = 0} : (!p, !c) -> !c
  %out:2 = "_tf.Exit"(%s#0) : (!p) -> (!p, !c)
  %unused:2 = "_tf.LogicalNot"(%p) : (!p) -> (!p, !c)
  return %p : !p
}

// CHECK-LABEL: func @waits_for_a_sink
// CHECK: tf_executor.NextIteration.Sink
// CHECK-NEXT: %{{.*}}, %[[SENT:.*]] = tf_executor.island wraps "tf.Identity"(%arg0)
// CHECK-NEXT: tf_executor.ControlTrigger %[[SENT]]
func.func @waits_for_a_sink(%p: !p) {
  %sent = "_tf.NextIteration.sink"(%p) {name = "p", id = 0} : (!p) -> !c
  %back:2 = "_tf.NextIteration.source"() {name = "p", id = 0} : () -> (!p, !c)
  %after = "_tf.ControlTrigger"(%sent) : (!c) -> !c
  return
}

// Both sides have effects, and a later node follows only one of them.
// CHECK-LABEL: func @outside_the_branch
// CHECK: %[[DONE:control[_0-9]*]] = tf_executor.Merge
// CHECK: %[[LATER:control[_0-9]*]] = tf_executor.Merge
// CHECK-NEXT: tf_executor.fetch %[[LATER]], %[[DONE]] :
func.func @outside_the_branch(%p: !p) {
  %s:3 = "_tf.Switch"(%p, %p) : (!p, !p) -> (!p, !p, !c)
  %a:2 = "_tf.Draw"(%s#0) : (!p) -> (!p, !c)
  %b:2 = "_tf.Draw"(%s#1) : (!p) -> (!p, !c)
  %done:3 = "_tf.Merge"(%a#0, %b#0) : (!p, !p) -> (!p, tensor<i32>, !c)
  %later:3 = "_tf.Merge"(%s#0, %b#0) : (!p, !p) -> (!p, tensor<i32>, !c)
  return
}
