// A compiler that spoils a callee only in a module where it has two callers.
// RUN: echo 'assay-opt "$@" | awk "/module/ {n = 0} /Call/ {n++} n > 1 {sub(/tf.Neg/, \"tf.Abs\")} 1"' > %t.sh

// RUN: %exits 1 assay check %s --target 'exec:sh %t.sh' | FileCheck %s
// CHECK: @apart: proved
// CHECK: @first: finding: value
// CHECK: shows only with the rest of the module
// CHECK: @second: finding: value

// RUN: %exits 1 assay reduce %s --target 'exec:sh %t.sh' | FileCheck %s --check-prefix=REDUCED
// REDUCED-COUNT-2: tf.PartitionedCall
// REDUCED: tf.Neg

// RUN: sh %t.sh %s | sed 's/@apart/@renamed/' > %t.after
// RUN: %exits 1 assay check %s --after %t.after --target builtin | FileCheck %s --check-prefix=AFTER
// AFTER: @apart: inconclusive
// AFTER: the output has no function @apart
// AFTER: @first: finding: value
// AFTER: @second: finding: value

func.func @apart(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Floor"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @first(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.PartitionedCall"(%x) {f = @shared} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @second(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.PartitionedCall"(%x) {f = @shared} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func private @shared(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
