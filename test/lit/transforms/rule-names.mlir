// A rule answers to its name, and keeps the op's device.
// RUN: assay-opt %s --canonicalize | FileCheck %s --check-prefix=ALL
// RUN: assay-opt %s --canonicalize=disable-patterns=AddToAddV2 | FileCheck %s --check-prefix=WITHOUT
// RUN: assay-opt %s --canonicalize=enable-patterns=AddToAddV2 --rules tf-2019 | FileCheck %s --check-prefix=ONLY
// RUN: not assay-opt %s --rules tf-1999 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// ALL: "tf.Sub"(%arg0, %arg0) {device = "/CPU:0"}
// WITHOUT: "tf.Add"(
// ONLY: "tf.AddV2"(
// UNKNOWN: Cannot find option named 'tf-1999'
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Neg"(%a) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Add"(%a, %0) {device = "/CPU:0"} : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}
