// Running out of iterations is an error that names the place and the remedy.
// RUN: assay-opt %s --tf-shape-inference=max-iterations=2 | FileCheck %s
// RUN: not assay-opt %s --tf-shape-inference=max-iterations=1 2>&1 | FileCheck %s --check-prefix=LIMIT
// RUN: not assay-opt %s --tf-shape-inference=max-iterations=0 2>&1 | FileCheck %s --check-prefix=ZERO

// CHECK: -> tensor<?xf32> {
// LIMIT: inference-limit.mlir:{{[0-9]+}}:{{[0-9]+}}: error: shape inference reached no fixed point in 1 iteration(s)
// LIMIT-SAME: raise the limit with tf-shape-inference{max-iterations=N}
// ZERO: max-iterations must be at least 1, not 0
func.func @main(%go: tensor<i1>, %a: tensor<2xf32>) -> tensor<*xf32> {
  %twice = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.WhileRegion"(%a) ({
  ^bb0(%x: tensor<*xf32>):
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%x: tensor<*xf32>):
    %more = "tf.Tile"(%x, %twice) : (tensor<*xf32>, tensor<1xi32>) -> tensor<*xf32>
    "tf.Yield"(%more) : (tensor<*xf32>) -> ()
  }) {is_stateless = true, shape_invariant} : (tensor<2xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
