// RUN: assay-opt %s --split-input-file --verify-diagnostics

func.func @bare_op(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error@+1 {{is not a graph node; wrap it in an island}}
    %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  }
  return
}

// -----

func.func @fetch_of_another_type(%x: tensor<f32>) {
  %0 = "tf_executor.graph"() ({
    // expected-error@+1 {{gives ('tensor<f32>'), but its parent's data results are ('tensor<*xf32>')}}
    tf_executor.fetch %x : tensor<f32>
  }) : () -> tensor<*xf32>
  return
}

// -----

func.func @control_first(%x: tensor<f32>) {
  tf_executor.graph {
    %c = tf_executor.ControlTrigger {}
    // expected-error@+1 {{has control operand #0 before a data operand}}
    %m:3 = tf_executor.Merge %c, %x : (!tf_executor.control, tensor<f32>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @short_merge_of_one(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error@+1 {{number of operands and types do not match}}
    %m:3 = tf_executor.Merge %x : tensor<f32>
  }
  return
}

// -----

func.func @enter_changes_shape(%x: tensor<2xf32>) {
  tf_executor.graph {
    // expected-error@+1 {{cannot forward 'tensor<2xf32>' as 'tensor<3xf32>'}}
    %e:2 = tf_executor.Enter %x frame "f" : (tensor<2xf32>) -> (tensor<3xf32>, !tf_executor.control)
  }
  return
}

// -----

func.func @no_outputs(%x: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    // expected-error@+1 {{attribute 'num_outs' failed to satisfy constraint}}
    %c = tf_executor._SwitchN %x, %i of 0 : tensor<f32>
  }
  return
}

// -----

func.func @two_sinks(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error@+1 {{needs one sink as the only user of its token}}
    %s:3 = tf_executor.NextIteration.Source : tensor<f32>
    tf_executor.NextIteration.Sink[%s#1] %x : tensor<f32>
    tf_executor.NextIteration.Sink[%s#1] %x : tensor<f32>
  }
  return
}
