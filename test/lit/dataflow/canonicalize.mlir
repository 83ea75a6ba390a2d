// RUN: assay-opt %s --canonicalize | FileCheck %s

// Folding the first Shape would make its island live on both sides. The second
// reads no node, so it folds, and its constant stays behind the control edge.
// CHECK-LABEL: func @liveness
// CHECK: tf_executor.island wraps "tf.Shape"(%trueOutput)
// CHECK: tf_executor.island(%{{.*}}) wraps "tf.Const"
func.func @liveness(%x: tensor<2xf32>, %p: tensor<i1>) -> tensor<1xi32> {
  %r = tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : tensor<2xf32>
    %a:2 = tf_executor.island wraps "tf.Shape"(%s#1) : (tensor<2xf32>) -> tensor<1xi32>
    %pivot:2 = tf_executor.island wraps "tf.Identity"(%s#0) : (tensor<2xf32>) -> tensor<2xf32>
    %b:2 = tf_executor.island(%pivot#1) wraps "tf.Shape"(%x) : (tensor<2xf32>) -> tensor<1xi32>
    %m:3 = tf_executor.Merge %a#0, %b#0 : tensor<1xi32>
    tf_executor.fetch %m#0 : tensor<1xi32>
  }
  return %r : tensor<1xi32>
}
