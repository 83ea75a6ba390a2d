// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<> : tensor<0x3x0xcomplex<f32>>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<0x3x?xcomplex<f32>>) -> tensor<3xi32> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "tf.Shape"(%arg0) : (tensor<0x3x?xcomplex<f32>>) -> tensor<3xi32>
    %2 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %3 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %4 = "tf.StridedSlice"(%1, %0, %2, %3) <{end_mask = 3 : i64}> : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    return %4 : tensor<3xi32>
  }
}
