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

// The unused Neg is erased, but its operand still decides whether the constant
// is live.
// CHECK-LABEL: func @unusedReader
// CHECK-NOT: tf.Neg
// CHECK: tf_executor.yield %{{.*}}, %trueOutput
func.func @unusedReader(%x: tensor<i32>, %p: tensor<i1>) -> tensor<i32> {
  %r = tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : tensor<i32>
    %a:2 = tf_executor.island {
      %unused = "tf.Neg"(%s#1) : (tensor<i32>) -> tensor<i32>
      %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
      tf_executor.yield %one : tensor<i32>
    }
    %m:3 = tf_executor.Merge %s#0, %a#0 : tensor<i32>
    tf_executor.fetch %m#0 : tensor<i32>
  }
  return %r : tensor<i32>
}
