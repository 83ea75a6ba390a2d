// RUN: %exits 1 assay check %s | FileCheck %s
// RUN: %exits 1 assay check --json --function negated_order %s | FileCheck %s --check-prefix=JSON
// RUN: %exits 0 assay check --function root_divisor %s
// RUN: %exits 1 assay check --function root_divisor --strict %s
// RUN: %exits 3 assay check --function random %s
// RUN: %exits 0 assay check --function negated_order --input 1 --input 2 %s
// RUN: %exits 1 assay check --function negated_order --input nan --input 2 %s

// The lit spelling of a pipeline must not run nothing and look clean.
// RUN: %exits 1 assay check --function negated_order --pipeline 'builtin.module(func.func(canonicalize))' %s

// Line ends, a byte-order mark and standard input change nothing.
// RUN: printf '\357\273\277' > %t && sed 's/$/\r/' %s >> %t
// RUN: %exits 1 assay check - < %t | FileCheck %s

// CHECK: @negated_order: finding: value, caused by LogicalNotOfLess (confirmed)
// CHECK: input: {{.*}}nan
// JSON: {{^}}{{{.*}}"cause":"LogicalNotOfLess","confirmed":true,"file":"{{.*}}check.mlir","function":"negated_order",{{.*}}"kind":"value",{{.*}}"verdict":"finding"}
func.func @negated_order(%a: tensor<2xf64>, %b: tensor<f64>) -> tensor<2xi1> {
  %0 = "tf.Less"(%a, %b) : (tensor<2xf64>, tensor<f64>) -> tensor<2xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<2xi1>) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK: @root_divisor: note: rounding, caused by RealDivWithSqrtDivisor
func.func @root_divisor(%a: tensor<9xf32>, %b: tensor<9xf32>) -> tensor<9xf32> {
  %0 = "tf.Sqrt"(%b) : (tensor<9xf32>) -> tensor<9xf32>
  %1 = "tf.RealDiv"(%a, %0) : (tensor<9xf32>, tensor<9xf32>) -> tensor<9xf32>
  %2 = "tf.Floor"(%1) : (tensor<9xf32>) -> tensor<9xf32>
  return %2 : tensor<9xf32>
}

// CHECK: @random: inconclusive
// CHECK-NEXT: tf.RandomUniform{{.*}}never run
func.func @random(%size: tensor<1xi32>) -> tensor<?xf32> {
  %0 = "tf.RandomUniform"(%size) : (tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// CHECK: @on_kernel: {{passed|proved}}
func.func @on_kernel(%x: tensor<?xf32>) -> tensor<*xf32> {
  %0 = "tf.Lgamma"(%x) : (tensor<?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK: @never_runs: inconclusive
// CHECK-NEXT: no input that was tried runs
func.func @never_runs(%x: tensor<i32>) -> tensor<i32> {
  %0 = "tf.Sub"(%x, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = "tf.Div"(%x, %0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %1 : tensor<i32>
}

// CHECK: @needs_fitting_inputs: {{passed|proved}}
func.func @needs_fitting_inputs(%x: tensor<*xf32>, %w: tensor<7x5xf32>, %at: tensor<6xi32>) -> tensor<*xf32> {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<*xf32>, tensor<7x5xf32>) -> tensor<*xf32>
  %1 = "tf.GatherV2"(%0, %at, %axis) : (tensor<*xf32>, tensor<6xi32>, tensor<i32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// The folded constant is long enough to be printed in hex.
// CHECK: @many_booleans: {{passed|proved}}
func.func @many_booleans() -> tensor<104xi1> {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %end = "tf.Const"() {value = dense<105> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Range"(%one, %end, %one) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<104xi32>
  %1 = "tf.Greater"(%0, %one) : (tensor<104xi32>, tensor<i32>) -> tensor<104xi1>
  return %1 : tensor<104xi1>
}

// The folder tells a denormal from zero and the kernel does not, which swaps two indices.
// CHECK: @ranks_a_denormal: note: rounding
func.func @ranks_a_denormal() -> tensor<8xi32> {
  %x = "tf.Const"() {value = dense<[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, -1.0e-310, 0.0]> : tensor<8xf64>} : () -> tensor<8xf64>
  %k = "tf.Const"() {value = dense<8> : tensor<i32>} : () -> tensor<i32>
  %values, %indices = "tf.TopKV2"(%x, %k) : (tensor<8xf64>, tensor<i32>) -> (tensor<8xf64>, tensor<8xi32>)
  return %indices : tensor<8xi32>
}
