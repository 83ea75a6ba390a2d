// RUN: assay-opt %s --tf-shape-inference | FileCheck %s
// RUN: assay-opt %s --tf-shape-inference --tf-shape-inference | FileCheck %s
// RUN: assay-opt %s --tf-executor-to-control --tf-shape-inference --tf-control-to-executor | FileCheck %s

!t = tensor<*xf32>
!c = !tf_executor.control

// Each trip doubles the first size, so only the second is known.
// CHECK-LABEL: func @growing
// CHECK-SAME: -> tensor<?x3xf32>
// CHECK: NextIteration.Source : tensor<?x3xf32>
// CHECK: Enter %arg0 frame "f" : tensor<2x3xf32>
// CHECK: Merge {{.*}} -> (tensor<?x3xf32>, tensor<i32>,
// CHECK: Switch {{.*}} : tensor<?x3xf32>
// CHECK: "tf.ConcatV2"{{.*}} -> tensor<?x3xf32>
// CHECK: Exit {{.*}} : tensor<?x3xf32>
func.func @growing(%x: tensor<2x3xf32>, %p: tensor<i1>) -> !t {
  %r = tf_executor.graph {
    %back:3 = tf_executor.NextIteration.Source : !t
    %in:2 = tf_executor.Enter %x frame "f" : (tensor<2x3xf32>) -> (!t, !c)
    %q:2 = tf_executor.Enter %p frame "f" constant : tensor<i1>
    %v:3 = tf_executor.Merge %in#0, %back#0 : !t
    %go:2 = tf_executor.LoopCond %q#0 : tensor<i1>
    %s:3 = tf_executor.Switch %v#0, %go#0 : !t
    %axis:2 = tf_executor.island(%v#2) wraps "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %twice:2 = tf_executor.island wraps "tf.ConcatV2"(%s#1, %s#1, %axis#0) : (!t, !t, tensor<i32>) -> !t
    tf_executor.NextIteration.Sink[%back#1] %twice#0 : !t
    %out:2 = tf_executor.Exit %s#0 : !t
    tf_executor.fetch %out#0 : !t
  }
  return %r : !t
}

// CHECK-LABEL: func @steady
// CHECK-SAME: -> tensor<2x3xf32>
// CHECK: NextIteration.Source : tensor<2x3xf32>
func.func @steady(%x: tensor<2x3xf32>, %p: tensor<i1>) -> !t {
  %r = tf_executor.graph {
    %back:3 = tf_executor.NextIteration.Source : !t
    %in:2 = tf_executor.Enter %x frame "f" : (tensor<2x3xf32>) -> (!t, !c)
    %q:2 = tf_executor.Enter %p frame "f" constant : tensor<i1>
    %v:3 = tf_executor.Merge %in#0, %back#0 : !t
    %go:2 = tf_executor.LoopCond %q#0 : tensor<i1>
    %s:3 = tf_executor.Switch %v#0, %go#0 : !t
    %neg:2 = tf_executor.island wraps "tf.Neg"(%s#1) : (!t) -> !t
    tf_executor.NextIteration.Sink[%back#1] %neg#0 : !t
    %out:2 = tf_executor.Exit %s#0 : !t
    tf_executor.fetch %out#0 : !t
  }
  return %r : !t
}

// CHECK-LABEL: func @sides_of_different_rank
// CHECK-SAME: -> tensor<*xf32>
// CHECK: "tf.ExpandDims"{{.*}} -> tensor<1x2xf32>
func.func @sides_of_different_rank(%x: tensor<2xf32>, %i: tensor<i32>) -> !t {
  %r = tf_executor.graph {
    %s:3 = "tf_executor._SwitchN"(%x, %i) {num_outs = 2} : (tensor<2xf32>, tensor<i32>) -> (!t, !t, !c)
    %axis:2 = tf_executor.island wraps "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %row:2 = tf_executor.island wraps "tf.ExpandDims"(%s#1, %axis#0) : (!t, tensor<i32>) -> !t
    %m:3 = tf_executor.Merge %s#0, %row#0 : !t
    tf_executor.fetch %m#0 : !t
  }
  return %r : !t
}

// Another dialect's op gets its old type back from a cast, in an island.
// CHECK-LABEL: func @foreign_user
// CHECK: %[[OLD:.*]], %{{.*}} = tf_executor.island wraps "tf.Cast"{{.*}} : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT: "arith.negf"(%[[OLD]])
func.func @foreign_user(%x: tensor<2xf32>) {
  tf_executor.graph {
    %a:2 = tf_executor.island wraps "tf.Neg"(%x) : (tensor<2xf32>) -> !t
    %b:2 = tf_executor.island wraps "arith.negf"(%a#0) : (!t) -> !t
  }
  return
}
