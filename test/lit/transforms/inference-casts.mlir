// Casts keep a refined type from users that cannot take it.
// RUN: assay-opt %s --allow-unregistered-dialect --tf-shape-inference -o %t
// RUN: FileCheck %s < %t
// RUN: assay-opt %t --allow-unregistered-dialect --tf-shape-inference | diff %t -

// CHECK-LABEL: @users(
// CHECK-NEXT: %0 = "tf.Neg"(%arg0) {{.*}} -> tensor<2xf32>
// CHECK-NEXT: "tf.SomethingNew"(%0)
// CHECK-NEXT: %1 = "tf.Cast"(%0) {{.*}} -> tensor<*xf32>
// CHECK-NEXT: "other.use"(%1)
func.func @users(%a: tensor<2xf32>) {
  %0 = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<*xf32>
  "tf.SomethingNew"(%0) : (tensor<*xf32>) -> ()
  "other.use"(%0) : (tensor<*xf32>) -> ()
  return
}

// The program runs when %c is false, but its verifier must not see the clash.
// CHECK-LABEL: @branch_that_would_fail(
// CHECK: "tf.Neg"(%arg1) {{.*}} -> tensor<2xf32>
// CHECK: "tf.AddV2"{{.*}} : (tensor<*xf32>, tensor<3xf32>) -> tensor<*xf32>
func.func @branch_that_would_fail(%c: tensor<i1>, %a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<*xf32>
  %r = "tf.IfRegion"(%c) ({
    %1 = "tf.AddV2"(%0, %b) : (tensor<*xf32>, tensor<3xf32>) -> tensor<*xf32>
    "tf.Yield"(%1) : (tensor<*xf32>) -> ()
  }, {
    "tf.Yield"(%0) : (tensor<*xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

func.func private @elsewhere(tensor<*xf32>) -> tensor<*xf32>

// CHECK-LABEL: @external_callee(
// CHECK: "tf.Cast"
// CHECK-NEXT: call @elsewhere{{.*}} : (tensor<*xf32>) -> tensor<*xf32>
func.func @external_callee(%a: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<*xf32>
  %1 = call @elsewhere(%0) : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
