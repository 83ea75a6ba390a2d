// RUN: assay-opt %s --allow-unregistered-dialect --split-input-file --tf-raise-control-flow --verify-diagnostics
// RUN: assay-opt %s --allow-unregistered-dialect --split-input-file --tf-control-to-executor --verify-diagnostics

func.func @taken(%x: tensor<f32>) {
  %y, %edge = "_tf.Identity"(%x) : (tensor<f32>) -> (tensor<f32>, !_tf.control)
  // expected-error@+1 {{does not join two _tf nodes of one graph}}
  "other.op"(%edge) : (!_tf.control) -> ()
  return
}

// -----

func.func @given() {
  %edge = "other.op"() : () -> !_tf.control
  // expected-error@+1 {{does not join two _tf nodes of one graph}}
  %next = "_tf.NoOp"(%edge) : (!_tf.control) -> !_tf.control
  return
}
