// RUN: assay-opt %s --split-input-file --tf-executor-to-control --verify-diagnostics | FileCheck %s

!t = tensor<f32>

// The island's first op does not read the Switch, yet must be dead with it; and
// its first output must wait for its last op.
// CHECK-LABEL: func @island
// CHECK-NEXT: %{{.*}}, %[[TRUE:.*]], %{{.*}} = "_tf.Switch"(%arg0, %arg1) {T = f32}
// CHECK-NEXT: %[[LIVE:.*]]:2 = "_tf.Identity"(%[[TRUE]])
// CHECK-NEXT: %[[A:.*]]:2 = "_tf.LeakyRelu"(%arg0, %[[LIVE]]#1) {alpha = 5.000000e-01 : f32}
// CHECK-NEXT: %[[LAST:.*]] = "_tf.Assert"(%arg1, %[[TRUE]], %[[A]]#1)
// CHECK-NEXT: %[[OUT:.*]]:2 = "_tf.Identity"(%[[A]]#0, %[[LAST]])
// CHECK-NEXT: return %[[OUT]]#0
func.func @island(%x: !t, %p: tensor<i1>) -> !t {
  %r = tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : !t {T = f32}
    %i:2 = tf_executor.island {
      %a = "tf.LeakyRelu"(%x) <{alpha = 0.5 : f32}> : (!t) -> !t
      "tf.Assert"(%p, %s#1) : (tensor<i1>, !t) -> ()
      tf_executor.yield %a : !t
    }
    tf_executor.fetch %i#0 : !t
  }
  return %r : !t
}

// CHECK-LABEL: func @back_edges
// CHECK-NEXT: %[[A:.*]], %{{.*}} = "_tf.NextIteration.source"() <{id = 0 : i64, name = "NextIteration"}>
// CHECK-NEXT: %[[B:.*]], %{{.*}} = "_tf.NextIteration.source"() <{id = 1 : i64, name = "NextIteration"}>
// CHECK-NEXT: "_tf.NextIteration.sink"(%[[A]]) <{id = 1 : i64,
// CHECK-NEXT: "_tf.NextIteration.sink"(%[[B]]) <{id = 0 : i64,
func.func @back_edges() {
  tf_executor.graph {
    %a:3 = tf_executor.NextIteration.Source : !t
    %b:3 = tf_executor.NextIteration.Source : !t
    tf_executor.NextIteration.Sink[%b#1] %a#0 : !t
    tf_executor.NextIteration.Sink[%a#1] %b#0 : !t
  }
  return
}

// -----

func.func @effect_after_the_graph(%p: tensor<i1>) {
  tf_executor.graph {}
  // expected-error@+1 {{runs before or after the function's graph}}
  "tf.Assert"(%p, %p) : (tensor<i1>, tensor<i1>) -> ()
  return
}
