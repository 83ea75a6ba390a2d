// RUN: assay-opt %s | assay-opt | FileCheck %s
// RUN: assay-opt %s --mlir-print-op-generic --mlir-print-debuginfo | assay-opt | FileCheck %s

// CHECK-LABEL: @islands
// CHECK: %[[A:.*]], %[[DONE:.*]] = tf_executor.island wraps "tf.Neg"(%arg0)
// CHECK: tf_executor.island(%[[DONE]]) {
// CHECK: tf_executor.yield %{{.*}}, %[[A]] : tensor<f32>, tensor<f32>
// CHECK-NEXT: } {note = 1 : i64}
// CHECK: %[[BOTH:.*]] = tf_executor.ControlTrigger %[[DONE]], %{{.*}}
// CHECK: tf_executor.fetch %{{.*}}, %[[BOTH]] : tensor<f32>, !tf_executor.control
func.func @islands(%x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %a:2 = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %b:3 = tf_executor.island(%a#1) {
      %abs = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %abs, %a#0 : tensor<f32>, tensor<f32>
    } {note = 1}
    %both = tf_executor.ControlTrigger %a#1, %b#2
    tf_executor.fetch %b#0, %both : tensor<f32>, !tf_executor.control
  }
  return %r : tensor<f32>
}

// CHECK-LABEL: @short_forms
// CHECK: tf_executor.NextIteration.Source : tensor<2xi8>
// CHECK: tf_executor.Enter %arg0 frame "a\22b" : tensor<2xi8>
// CHECK: tf_executor.Enter %arg1, %{{.*}} frame "a\22b" parallel_iterations 3 constant : tensor<i1> {T = i1}
// CHECK: tf_executor.Merge %{{.*}}, %{{.*}} : tensor<2xi8>
// CHECK: tf_executor.LoopCond %{{.*}} : tensor<i1>
// CHECK: tf_executor.Switch %{{.*}}, %{{.*}}, %{{.*}} : tensor<2xi8>
// CHECK: tf_executor.NextIteration.Sink[%{{.*}}] %{{.*}}, %{{.*}} : tensor<2xi8>
// CHECK: tf_executor.Exit %{{.*}} : tensor<2xi8>
// CHECK: tf_executor._SwitchN %{{.*}}, %arg2 of 3 (%{{.*}}) : tensor<2xi8>
// CHECK: tf_executor.fetch
func.func @short_forms(%x: tensor<2xi8>, %p: tensor<i1>, %i: tensor<i32>) {
  tf_executor.graph {
    %back:3 = tf_executor.NextIteration.Source : tensor<2xi8>
    %in:2 = tf_executor.Enter %x frame "a\"b" : tensor<2xi8>
    %q:2 = tf_executor.Enter %p, %in#1 frame "a\"b" parallel_iterations 3 constant : tensor<i1> {T = i1}
    %v:3 = tf_executor.Merge %in#0, %back#0 : tensor<2xi8>
    %go:2 = tf_executor.LoopCond %q#0 : tensor<i1>
    %s:3 = tf_executor.Switch %v#0, %go#0, %v#2 : tensor<2xi8>
    tf_executor.NextIteration.Sink[%back#1] %s#1, %s#2 : tensor<2xi8>
    %out:2 = tf_executor.Exit %s#0 : tensor<2xi8>
    %n:4 = tf_executor._SwitchN %out#0, %i of 3 (%out#1) : tensor<2xi8>
  }
  return
}

// No type is lost where the short form would have room for one only.
// CHECK-LABEL: @long_forms
// CHECK: tf_executor.Switch %arg0, %arg1 : (tensor<2xi8>, tensor<1xi1>) ->
// CHECK: tf_executor.Merge %arg0 : (tensor<2xi8>) -> (tensor<2xi8>, tensor<*xi32>,
// CHECK: "tf_executor.Exit"(%arg0) : (tensor<2xi8>) -> (tensor<?xi8>,
// CHECK: "tf_executor._SwitchN"(%arg0, %arg2) <{num_outs = 1 : i64}> : (tensor<2xi8>, tensor<*xi32>) ->
func.func @long_forms(%x: tensor<2xi8>, %p: tensor<1xi1>, %i: tensor<*xi32>) {
  tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : (tensor<2xi8>, tensor<1xi1>) -> (tensor<2xi8>, tensor<2xi8>, !tf_executor.control)
    %m:3 = tf_executor.Merge %x : (tensor<2xi8>) -> (tensor<2xi8>, tensor<*xi32>, !tf_executor.control)
    %e:2 = "tf_executor.Exit"(%x) : (tensor<2xi8>) -> (tensor<?xi8>, !tf_executor.control)
    %n:2 = "tf_executor._SwitchN"(%x, %i) {num_outs = 1} : (tensor<2xi8>, tensor<*xi32>) -> (tensor<2xi8>, !tf_executor.control)
  }
  return
}
