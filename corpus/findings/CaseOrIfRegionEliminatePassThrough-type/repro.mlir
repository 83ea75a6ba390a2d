// RUN: assay check %s
// END.
// pipeline: canonicalize
// input: dense<1.000000e+00> : tensor<1x1xf32>
// input: dense<1> : tensor<i32>
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: tensor<i32>) -> tensor<?x?xf32> {
    %0 = "tf.CaseRegion"(%arg1) <{is_stateless = false}> ({
      "tf.Yield"(%arg0) : (tensor<1x1xf32>) -> ()
    }) : (tensor<i32>) -> tensor<?x?xf32>
    return %0 : tensor<?x?xf32>
  }
}
