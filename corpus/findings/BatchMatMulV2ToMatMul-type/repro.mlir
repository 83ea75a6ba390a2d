// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1> : tensor<1x1xi16>
// input: dense<1> : tensor<1x1xi16>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x1xi16>, %arg1: tensor<1x1xi16>) -> tensor<1x1xi16> {
    %0 = "tf.BatchMatMulV2"(%arg0, %arg1) : (tensor<1x1xi16>, tensor<1x1xi16>) -> tensor<1x1xi16>
    return %0 : tensor<1x1xi16>
  }
}
