// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<(1.000000e+00,0.000000e+00)> : tensor<1xcomplex<f32>>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<*xcomplex<f32>>) -> tensor<1xcomplex<f32>> {
    %0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "tf.Const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %2 = "tf.StopGradient"(%1) : (tensor<1xi32>) -> tensor<1xi32>
    %3 = "tf.Slice"(%arg0, %0, %2) : (tensor<*xcomplex<f32>>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xcomplex<f32>>
    return %3 : tensor<1xcomplex<f32>>
  }
}
