// RUN: assay-opt %s --split-input-file --verify-diagnostics

func.func @merge_with_control_first(%x: tensor<f32>) {
  %c = "_tf.NoOp"() : () -> !_tf.control
  // expected-error@+1 {{has control operand #0 before a data operand}}
  %m:3 = "_tf.Merge"(%c, %x) : (!_tf.control, tensor<f32>) -> (tensor<f32>, tensor<i32>, !_tf.control)
  return
}

// -----

func.func @merge_of_nothing() {
  // expected-error@+1 {{needs a data operand}}
  %m:3 = "_tf.Merge"() : () -> (tensor<f32>, tensor<i32>, !_tf.control)
  return
}

// -----

func.func @merge_with_wide_index(%x: tensor<f32>) {
  // expected-error@+1 {{result #1 must be tensor of 32-bit signless integer}}
  %m:3 = "_tf.Merge"(%x) : (tensor<f32>) -> (tensor<f32>, tensor<i64>, !_tf.control)
  return
}

// -----

func.func @switch_on_a_float(%x: tensor<f32>) {
  // expected-error@+1 {{operand #1 must be tensor of 1-bit signless integer}}
  %s:3 = "_tf.Switch"(%x, %x) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>, !_tf.control)
  return
}

// -----

func.func @switch_changes_type(%x: tensor<f32>, %p: tensor<i1>) {
  // expected-error@+1 {{cannot forward 'tensor<f32>' as 'tensor<f64>'}}
  %s:3 = "_tf.Switch"(%x, %p) : (tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<f64>, !_tf.control)
  return
}

// -----

func.func @enter_without_frame(%x: tensor<f32>) {
  // expected-error@+1 {{requires attribute 'frame_name'}}
  %e:2 = "_tf.Enter"(%x) : (tensor<f32>) -> (tensor<f32>, !_tf.control)
  return
}

// -----

func.func @exit_of_two(%x: tensor<f32>) {
  // expected-error@+1 {{operand #1 must be variadic of control edge}}
  %e:2 = "_tf.Exit"(%x, %x) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, !_tf.control)
  return
}

// -----

func.func @loop_cond_without_control(%p: tensor<i1>) {
  // expected-error@+1 {{result #1 must be control edge}}
  %e:2 = "_tf.LoopCond"(%p) : (tensor<i1>) -> (tensor<i1>, tensor<i1>)
  return
}

// -----

func.func @ordinary_op_without_control(%p: tensor<i1>) {
  %e:2 = "_tf.LoopCond"(%p) : (tensor<i1>) -> (tensor<i1>, !_tf.control)
  // expected-error@+1 {{needs one control result, in the last place}}
  %n = "_tf.LogicalNot"(%p) : (tensor<i1>) -> tensor<i1>
  return
}

// -----

func.func @ordinary_op_with_control_first(%p: tensor<i1>) {
  %e:2 = "_tf.LoopCond"(%p) : (tensor<i1>) -> (tensor<i1>, !_tf.control)
  // expected-error@+1 {{has control operand #0 before a data operand}}
  %n:2 = "_tf.LogicalNot"(%e#1, %p) : (!_tf.control, tensor<i1>) -> (tensor<i1>, !_tf.control)
  return
}

// -----

func.func @sink_of_another_id(%x: tensor<f32>) {
  // expected-error@+1 {{has no sink of the same name and id}}
  %s:2 = "_tf.NextIteration.source"() {name = "n", id = 0} : () -> (tensor<f32>, !_tf.control)
  %c = "_tf.NextIteration.sink"(%x) {name = "n", id = 1} : (tensor<f32>) -> !_tf.control
  return
}

// -----

func.func @lone_sink(%x: tensor<f32>) {
  // expected-error@+1 {{has no source of the same name and id}}
  %c = "_tf.NextIteration.sink"(%x) {name = "n", id = 1} : (tensor<f32>) -> !_tf.control
  return
}

// -----

func.func @two_sinks(%x: tensor<f32>) {
  %s:2 = "_tf.NextIteration.source"() {name = "n", id = 0} : () -> (tensor<f32>, !_tf.control)
  %c = "_tf.NextIteration.sink"(%x) {name = "n", id = 0} : (tensor<f32>) -> !_tf.control
  // expected-error@+1 {{repeats the name and id of another}}
  %d = "_tf.NextIteration.sink"(%x) {name = "n", id = 0} : (tensor<f32>) -> !_tf.control
  return
}

// -----

func.func @back_edge_changes_type(%x: tensor<i32>) {
  %s:2 = "_tf.NextIteration.source"() {name = "n", id = 0} : () -> (tensor<f32>, !_tf.control)
  // expected-error@+1 {{takes 'tensor<i32>', but its source gives 'tensor<f32>'}}
  %c = "_tf.NextIteration.sink"(%x) {name = "n", id = 0} : (tensor<i32>) -> !_tf.control
  return
}
