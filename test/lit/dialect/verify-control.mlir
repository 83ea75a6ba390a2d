// Branches, loops and calls.

// RUN: assay-opt %s -split-input-file -verify-diagnostics

func.func private @any(tensor<*xf32>) -> tensor<*xf32>
func.func private @pair(tensor<2xf32>) -> tensor<2xf32>
func.func private @test(tensor<?xf32>) -> tensor<i1>
func.func @accepted(%c: tensor<i1>, %i: tensor<i32>, %x: tensor<2xf32>) {
  "tf.If"(%c, %x) {then_branch = @any, else_branch = @pair, is_stateless = true} : (tensor<i1>, tensor<2xf32>) -> tensor<?xf32>
  "tf.Case"(%i, %x) {branches = [@any, @pair], is_stateless = true} : (tensor<i32>, tensor<2xf32>) -> tensor<?xf32>
  "tf.While"(%x) {cond = @test, body = @any, is_stateless = true, shape_invariant} : (tensor<2xf32>) -> tensor<3xf32>
  "tf.WhileRegion"(%x) ({
  ^bb0(%a: tensor<?xf32>):
    "tf.Yield"(%c, %a) : (tensor<i1>, tensor<?xf32>) -> ()
  }, {
  ^bb0(%a: tensor<*xf32>):
    "tf.Yield"(%a) : (tensor<*xf32>) -> ()
  }) {is_stateless = true} : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
func.func @refused(%c: tensor<i1>) {
  // expected-error @+1 {{names @absent, which is not a function}}
  "tf.If"(%c) {then_branch = @absent, else_branch = @absent, is_stateless = true} : (tensor<i1>) -> ()
  return
}
// -----
func.func private @two(tensor<2xf32>)
func.func private @any(tensor<?xf32>)
func.func private @three(tensor<3xf32>)
func.func @refused(%i: tensor<i32>, %x: tensor<?xf32>) {
  // expected-error @+1 {{'tensor<2xf32>' among its earlier branches' arguments but 'tensor<3xf32>'}}
  "tf.Case"(%i, %x) {branches = [@two, @any, @three], is_stateless = true} : (tensor<i32>, tensor<?xf32>) -> ()
  return
}
// -----
func.func @refused(%i: tensor<i32>) {
  // expected-error @+1 {{needs a branch}}
  "tf.CaseRegion"(%i) {is_stateless = true} : (tensor<i32>) -> ()
  return
}
// -----
func.func @refused(%c: tensor<i1>) {
  // expected-error @+1 {{has 1 results but 0 branch results}}
  "tf.IfRegion"(%c) ({ "tf.Yield"(%c) : (tensor<i1>) -> () }, { "tf.Yield"() : () -> () }) {is_stateless = true} : (tensor<i1>) -> tensor<i1>
  return
}
// -----
func.func private @any(tensor<*xf32>) -> tensor<*xf32>
func.func @refused(%x: tensor<2xf32>) {
  // expected-error @+1 {{'tensor<2xf32>' among its inputs but 'tensor<3xf32>' among its results}}
  "tf.While"(%x) {cond = @any, body = @any, is_stateless = true} : (tensor<2xf32>) -> tensor<3xf32>
  return
}
// -----
func.func private @nothing()
func.func @refused() {
  // expected-error @+1 {{needs a condition with one result}}
  "tf.While"() {cond = @nothing, body = @nothing, is_stateless = true} : () -> ()
  return
}
// -----
func.func @refused() {
  // expected-error @+1 {{needs a condition that yields tensor<i1>}}
  "tf.WhileRegion"() ({ "tf.Yield"() : () -> () }, { "tf.Yield"() : () -> () }) {is_stateless = true} : () -> ()
  return
}
// -----
func.func @refused(%c: tensor<i1>) {
  // expected-error @+1 {{passes on all of its arguments, or none}}
  "tf.WhileRegion"(%c) ({
  ^bb0(%a: tensor<i1>):
    "tf.Yield"(%a, %c) : (tensor<i1>, tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<i1>):
    "tf.Yield"(%a) : (tensor<i1>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<i1>
  return
}
// -----
func.func private @one(tensor<f32>)
func.func @refused() {
  // expected-error @+1 {{needs 1 arguments for @one}}
  "tf.PartitionedCall"() {f = @one} : () -> ()
  return
}
// -----
func.func @refused() {
  // expected-error @+1 {{must end the region of a tf op}}
  "tf.Yield"() : () -> ()
}
