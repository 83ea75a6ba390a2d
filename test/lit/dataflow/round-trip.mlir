// A branch in a loop in a branch survives every conversion.
// RUN: assay-opt %s --tf-lower-control-flow --tf-raise-control-flow | FileCheck %s
// RUN: assay-opt %s --tf-lower-control-flow --tf-control-to-executor | assay-opt --tf-raise-control-flow | FileCheck %s
// RUN: assay-opt %s --tf-lower-control-flow --tf-control-to-executor --tf-executor-to-control | assay-opt --tf-raise-control-flow | FileCheck %s

!t = tensor<i32>
!p = tensor<i1>
!v = tensor<!tf_type.resource<tensor<i32>>>

// CHECK-LABEL: func @main
// CHECK-NEXT: "tf.AssignVariableOp"(%arg2, %arg0)
// CHECK-NEXT: "tf.If"(%arg1, {{.*}} is_stateless = false, then_branch = @[[OUTER:.*]]}>
// CHECK-NEXT: "tf.ReadVariableOp"(%arg2)
// CHECK: func private @main_then(
// CHECK-NEXT: "tf.AssignAddVariableOp"
// CHECK: func private @main_cond(
// CHECK: "tf.Less"
// CHECK: func private @main_body(
// CHECK: "tf.If"({{.*}} then_branch = @main_then}>
// CHECK: func private @[[OUTER]](
// CHECK-NEXT: "tf.While"({{.*}} <{body = @main_body, cond = @main_cond, is_stateless = false
func.func @main(%x: !t, %p: !p, %v: !v) -> !t {
  "tf.AssignVariableOp"(%v, %x) : (!v, !t) -> ()
  "tf.IfRegion"(%p) ({
    %end = "tf.WhileRegion"(%x) ({
    ^cond(%i: !t):
      %limit = "tf.Const"() {value = dense<5> : !t} : () -> !t
      %go = "tf.Less"(%i, %limit) : (!t, !t) -> !p
      "tf.Yield"(%go) : (!p) -> ()
    }, {
    ^body(%i: !t):
      "tf.IfRegion"(%p) ({
        "tf.AssignAddVariableOp"(%v, %i) : (!v, !t) -> ()
        "tf.Yield"() : () -> ()
      }, {
        "tf.Yield"() : () -> ()
      }) {is_stateless = false} : (!p) -> ()
      %next = "tf.AddV2"(%i, %x) : (!t, !t) -> !t
      "tf.Yield"(%next) : (!t) -> ()
    }) {is_stateless = false} : (!t) -> !t
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : (!p) -> ()
  %r = "tf.ReadVariableOp"(%v) : (!v) -> !t
  return %r : !t
}
