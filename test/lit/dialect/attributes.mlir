// No attribute is lost, wherever it is written and whoever declares it.

// RUN: assay-opt %s | assay-opt | FileCheck %s
// RUN: assay-opt %s -emit-bytecode | assay-opt | FileCheck %s
// RUN: assay-opt %s -cse | FileCheck %s

// CHECK-LABEL: @undeclared
func.func @undeclared(%x: tensor<2xf32>) {
  // CHECK: "tf.Neg"(%arg0) {device = "", novel = 1 : i64}
  %0 = "tf.Neg"(%x) <{novel = 1}> {device = ""} : (tensor<2xf32>) -> tensor<2xf32>
  // CHECK: "tf.Neg"(%arg0) {device = "", novel = 2 : i64}
  %1 = "tf.Neg"(%x) <{novel = 2}> {device = ""} : (tensor<2xf32>) -> tensor<2xf32>
  // CHECK: "tf.Cast"(%arg0) <{Truncate = true}> {novel}
  %2 = "tf.Cast"(%x) <{Truncate = true, novel}> : (tensor<2xf32>) -> tensor<2xf16>
  // CHECK: "tf.Const"() <{value = dense<1> : tensor<i32>}> {novel}
  %3 = "tf.Const"() <{novel, value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  // CHECK: "tf.Placeholder"() {shape = #tf_type.shape<2x?>}
  %4 = "tf.Placeholder"() <{shape = #tf_type.shape<2x?>}> : () -> tensor<2x?xf32>
  // CHECK: "tf.Unheard"({{.*}}) <{inner = 1 : i64}> {outer}
  "tf.Unheard"(%0, %1, %2, %3, %4) <{inner = 1}> {outer}
      : (tensor<2xf32>, tensor<2xf32>, tensor<2xf16>, tensor<i32>, tensor<2x?xf32>) -> ()
  return
}

// CHECK-LABEL: @plainDictionary
func.func @plainDictionary(%x: tensor<2xf32>) -> tensor<2xf32> {
  // CHECK: "tf.LeakyRelu"(%arg0) <{alpha = 5.000000e-01 : f32}> {T = "tfdtype$DT_FLOAT"}
  %0 = "tf.LeakyRelu"(%x) {T = "tfdtype$DT_FLOAT", alpha = 0.5 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @device
func.func @device(%x: tensor<f32>) -> tensor<f32> {
  // CHECK: "tf_device.launch"() <{device = "CPU:0"}>
  %0 = "tf_device.launch"() <{device = "CPU:0"}> ({
    // CHECK: tf_device.return %arg0 : tensor<f32>
    tf_device.return %x : tensor<f32>
  }) : () -> tensor<f32>
  return %0 : tensor<f32>
}
