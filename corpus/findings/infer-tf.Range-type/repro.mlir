// RUN: assay check %s
// END.
// pipeline: tf-shape-inference
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main() -> tensor<11xi64> {
    %0 = "tf.Const"() <{value = dense<-4611686018427387900> : tensor<i64>}> : () -> tensor<i64>
    %1 = "tf.Const"() <{value = dense<8070450532247928825> : tensor<i64>}> : () -> tensor<i64>
    %2 = "tf.Const"() <{value = dense<1152921504606846975> : tensor<i64>}> : () -> tensor<i64>
    %3 = "tf.Range"(%0, %1, %2) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<11xi64>
    return %3 : tensor<11xi64>
  }
}
