// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
// input: dense<1.000000e+00> : tensor<1x1x1x1x1x1xbf16>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x?x?x?x?x?xbf16>) -> (tensor<1x?x?x?x?x?xbf16>, tensor<1x?x?x?x?x?xbf16>) {
    return %arg0, %arg0 : tensor<1x?x?x?x?x?xbf16>, tensor<1x?x?x?x?x?xbf16>
  }
  func.func private @caller5(%arg0: tensor<1x1x0x3x2x1xbf16>) -> (tensor<?xi32>, tensor<*xbf16>, tensor<*xbf16>) {
    %0 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<?xi32>
    %1:2 = "tf.StatefulPartitionedCall"(%arg0) <{config = "", config_proto = "", executor_type = "", f = @main}> : (tensor<1x1x0x3x2x1xbf16>) -> (tensor<*xbf16>, tensor<*xbf16>)
    return %0, %1#0, %1#1 : tensor<?xi32>, tensor<*xbf16>, tensor<*xbf16>
  }
}
