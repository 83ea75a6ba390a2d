// RUN: assay check %s
// END.
// pipeline: canonicalize
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main() -> tensor<4xi64> {
    %0 = "tf.Const"() <{value = dense<-2305843009213693950> : tensor<i64>}> : () -> tensor<i64>
    %1 = "tf.Const"() <{value = dense<9223372036854775800> : tensor<i64>}> : () -> tensor<i64>
    %2 = "tf.Const"() <{value = dense<3458764513820540925> : tensor<i64>}> : () -> tensor<i64>
    %3 = "tf.Range"(%0, %1, %2) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<4xi64>
    return %3 : tensor<4xi64>
  }
}
