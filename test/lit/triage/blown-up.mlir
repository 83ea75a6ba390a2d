// RUN: split-file %s %t

// The folder keeps a denormal that the kernel flushes, so the other branch runs
// and fails. That is still only rounding.
// RUN: assay check %t/branch.mlir --pipeline canonicalize | FileCheck %s --check-prefix=BRANCH
// BRANCH: note: rounding

// A wrong fold is its own op's fault, whichever later op shows it.
// RUN: %exits 1 assay check %t/cast.mlir --pipeline canonicalize | FileCheck %s --check-prefix=FOLD
// RUN: %exits 1 assay check %t/fill.mlir --pipeline tf-shape-inference | FileCheck %s --check-prefix=FOLD
// FOLD: caused by fold:tf.StridedSlice

// A false type in a branch is the program's fault, taken or not.
// RUN: %exits 3 assay check %t/unfit.mlir --pipeline tf-shape-inference | FileCheck %s --check-prefix=UNFIT
// RUN: %exits 3 assay check %t/untrue.mlir --pipeline canonicalize | FileCheck %s --check-prefix=UNFIT
// RUN: %exits 3 assay check %t/growing.mlir --pipeline tf-shape-inference | FileCheck %s --check-prefix=UNFIT
// UNFIT: on a path that is not taken

//--- growing.mlir
func.func @main(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: tensor<f32>):
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<*xf32>):
    %more = "tf.Pack"(%x) {axis = 0 : i64} : (tensor<f32>) -> tensor<*xf32>
    "tf.Yield"(%more) : (tensor<*xf32>) -> ()
  }) {is_stateless = false} : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

//--- untrue.mlir
func.func @main(%p: tensor<i1>) -> tensor<?xf32> {
  %x = "tf.Const"() {value = dense<1.5> : tensor<2xf32>} : () -> tensor<?xf32>
  %r = "tf.IfRegion"(%p) ({
    "tf.Yield"(%x) : (tensor<?xf32>) -> ()
  }, {
    %y = "tf.Floor"(%x) : (tensor<?xf32>) -> tensor<3xf32>
    "tf.Yield"(%y) : (tensor<3xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

//--- unfit.mlir
func.func private @split(%x: tensor<?xi32>) -> tensor<*xi32> {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %sizes = "tf.Const"() {value = dense<1> : tensor<2xi32>} : () -> tensor<2xi32>
  %parts:2 = "tf.SplitV"(%x, %sizes, %axis) : (tensor<?xi32>, tensor<2xi32>, tensor<i32>) -> (tensor<*xi32>, tensor<*xi32>)
  return %parts#0 : tensor<*xi32>
}
func.func private @keep(%x: tensor<*xi32>) -> tensor<*xi32> {
  return %x : tensor<*xi32>
}
func.func @main(%p: tensor<i1>) -> tensor<*xi32> {
  %x = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<*xi32>
  %r = "tf.If"(%p, %x) {then_branch = @split, else_branch = @keep, is_stateless = true} : (tensor<i1>, tensor<*xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

//--- branch.mlir
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %tiny = "tf.Const"() {value = dense<2.9e-39> : tensor<f32>} : () -> tensor<f32>
  %p = "tf.ToBool"(%tiny) : (tensor<f32>) -> tensor<i1>
  %r = "tf.IfRegion"(%p) ({
    %zero = "tf.Sub"(%x, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %q = "tf.FloorDiv"(%x, %zero) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%q) : (tensor<i32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<i32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<i32>
  return %r : tensor<i32>
}

//--- cast.mlir
func.func @main(%x: tensor<1x?x?xf32>) -> tensor<3xf32> {
  %one = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %back = "tf.Const"() {value = dense<-2> : tensor<1xi32>} : () -> tensor<1xi32>
  %shape = "tf.Shape"(%x) : (tensor<1x?x?xf32>) -> tensor<3xi32>
  %all = "tf.StridedSlice"(%shape, %back, %one, %back) {ellipsis_mask = 1 : i64}
      : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  %r = "tf.Cast"(%all) : (tensor<3xi32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

//--- fill.mlir
func.func @main(%x: tensor<2x1x1xf32>, %v: tensor<f32>) -> tensor<?xf32> {
  %one = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %shape = "tf.Shape"(%x) : (tensor<2x1x1xf32>) -> tensor<3xi32>
  %size = "tf.StridedSlice"(%shape, %one, %one, %one) {begin_mask = 1 : i64, shrink_axis_mask = 1 : i64}
      : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<i32>
  %dims = "tf.Pack"(%size) : (tensor<i32>) -> tensor<1xi32>
  %r = "tf.Fill"(%dims, %v) : (tensor<1xi32>, tensor<f32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
