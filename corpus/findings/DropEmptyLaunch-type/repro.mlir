// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<1x1x1x1x1xbf16>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<?x?x1x1x?xbf16>) -> tensor<1x1x1x1x1xbf16> {
    %0 = "tf_device.launch"() <{device = "/device:CPU:0"}> ({
      tf_device.return %arg0 : tensor<?x?x1x1x?xbf16>
    }) : () -> tensor<1x1x1x1x1xbf16>
    return %0 : tensor<1x1x1x1x1xbf16>
  }
}
