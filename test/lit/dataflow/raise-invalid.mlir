// RUN: assay-opt %s --split-input-file --tf-raise-control-flow --verify-diagnostics

// The graphs are left as they were.
// RUN: assay-opt %s --split-input-file -o %t.before
// RUN: not assay-opt %s --split-input-file --tf-raise-control-flow --mlir-disable-threading --mlir-print-ir-after-failure 2>&1 \
// RUN:   | sed -n '/IR Dump/,/^}/p' | assay-opt | diff - %t.before

!t = tensor<f32>
!p = tensor<i1>

func.func @race(%x: !t, %p: !p, %q: !p) {
  tf_executor.graph {
    // expected-error@+1 {{this Merge needs one input from each side of one branch}}
    %m:3 = tf_executor.Merge %x, %x : !t
  }
  return
}

func.func @crossed(%x: !t, %p: !p, %q: !p) {
  tf_executor.graph {
    %a:3 = tf_executor.Switch %x, %p : !t
    %b:3 = tf_executor.Switch %x, %q : !t
    // expected-error@+1 {{this Merge needs one input from each side of one branch}}
    %m:3 = tf_executor.Merge %a#0, %b#1 : !t
  }
  return
}

func.func @both_sides(%x: !t, %p: !p, %q: !p) {
  tf_executor.graph {
    %a:3 = tf_executor.Switch %x, %p : !t
    // expected-error@+1 {{this AddV2 has inputs from branches of which neither lies within the other}}
    %y:2 = tf_executor.island wraps "tf.AddV2"(%a#0, %a#1) : (!t, !t) -> !t
  }
  return
}

func.func @no_loop(%x: !t, %p: !p, %q: !p) {
  tf_executor.graph {
    // expected-error@+1 {{this Enter leads into a frame that is no loop}}
    %k:2 = tf_executor.Enter %x frame "f" constant : !t
  }
  return
}

func.func @two_frames(%x: !t, %p: !p, %q: !p) {
  tf_executor.graph {
    %back:3 = tf_executor.NextIteration.Source : !t
    %in:2 = tf_executor.Enter %x frame "f" : !t
    %v:3 = tf_executor.Merge %in#0, %back#0 : !t
    %k:2 = tf_executor.Enter %p frame "f" constant : !p
    %go:2 = tf_executor.LoopCond %k#0 : !p
    %s:3 = tf_executor.Switch %v#0, %go#0 : !t
    tf_executor.NextIteration.Sink[%back#1] %s#1 : !t
    // expected-error@+1 {{this AddV2 has inputs from different frames}}
    %y:2 = tf_executor.island wraps "tf.AddV2"(%v#0, %x) : (!t, !t) -> !t
  }
  return
}

func.func @first_iteration_only(%x: !t, %p: !p, %q: !p) {
  tf_executor.graph {
    %back:3 = tf_executor.NextIteration.Source : !t
    %in:2 = tf_executor.Enter %x frame "f" : !t
    %v:3 = tf_executor.Merge %in#0, %back#0 : !t
    %k:2 = tf_executor.Enter %p frame "f" constant : !p
    %go:2 = tf_executor.LoopCond %k#0 : !p
    %s:3 = tf_executor.Switch %v#0, %go#0 : !t
    tf_executor.NextIteration.Sink[%back#1] %s#1 : !t
    // expected-error@+1 {{this Neg reads an Enter that is live in the first iteration only}}
    %y:2 = tf_executor.island wraps "tf.Neg"(%in#0) : (!t) -> !t
  }
  return
}

func.func @endless(%x: !t, %p: !p, %q: !p) {
  tf_executor.graph {
    %back:3 = tf_executor.NextIteration.Source : !t
    %in:2 = tf_executor.Enter %x frame "f" : !t
    %v:3 = tf_executor.Merge %in#0, %back#0 : !t
    %k:2 = tf_executor.Enter %p frame "f" constant : !p
    %go:2 = tf_executor.LoopCond %k#0 : !p
    %s:3 = tf_executor.Switch %v#0, %go#0 : !t
    // expected-error@+1 {{this NextIteration.sink must be live exactly when its loop goes on}}
    tf_executor.NextIteration.Sink[%back#1] %v#0 : !t
  }
  return
}

func.func @early_exit(%x: !t, %p: !p, %q: !p) {
  tf_executor.graph {
    %back:3 = tf_executor.NextIteration.Source : !t
    %in:2 = tf_executor.Enter %x frame "f" : !t
    %v:3 = tf_executor.Merge %in#0, %back#0 : !t
    %k:2 = tf_executor.Enter %p frame "f" constant : !p
    %go:2 = tf_executor.LoopCond %k#0 : !p
    %s:3 = tf_executor.Switch %v#0, %go#0 : !t
    tf_executor.NextIteration.Sink[%back#1] %s#1 : !t
    // expected-error@+1 {{this Exit must be live exactly when its loop ends}}
    %out:2 = tf_executor.Exit %s#1 : !t
  }
  return
}

func.func @two_tests(%x: !t, %p: !p, %q: !p) {
  tf_executor.graph {
    %back:3 = tf_executor.NextIteration.Source : !t
    %in:2 = tf_executor.Enter %x frame "f" : !t
    %v:3 = tf_executor.Merge %in#0, %back#0 : !t
    %k:2 = tf_executor.Enter %p frame "f" constant : !p
    %go:2 = tf_executor.LoopCond %k#0 : !p
    %s:3 = tf_executor.Switch %v#0, %go#0 : !t
    tf_executor.NextIteration.Sink[%back#1] %s#1 : !t
    // expected-error@+1 {{this LoopCond is the second in its frame}}
    %again:2 = tf_executor.LoopCond %k#0 : !p
  }
  return
}

func.func @feeds_itself(%x: !t, %p: !p, %q: !p) {
  tf_executor.graph {
    %back:3 = tf_executor.NextIteration.Source : !t
    %in:2 = tf_executor.Enter %x frame "f" : !t
    %v:3 = tf_executor.Merge %in#0, %back#0 : !t
    %k:2 = tf_executor.Enter %p frame "f" constant : !p
    %go:2 = tf_executor.LoopCond %k#0 : !p
    %s:3 = tf_executor.Switch %v#0, %go#0 : !t
    tf_executor.NextIteration.Sink[%back#1] %s#1 : !t
    %out:2 = tf_executor.Exit %s#0 : !t
    %back2:3 = tf_executor.NextIteration.Source : !t
    // expected-error@+1 {{this Enter waits for a result of its own loop}}
    %in2:2 = tf_executor.Enter %out#0 frame "f" : !t
    %v2:3 = tf_executor.Merge %in2#0, %back2#0 : !t
    %s2:3 = tf_executor.Switch %v2#0, %go#0 : !t
    tf_executor.NextIteration.Sink[%back2#1] %s2#1 : !t
  }
  return
}

func.func @half_dead_loop(%x: !t, %p: !p, %q: !p) {
  tf_executor.graph {
    %a:3 = tf_executor.Switch %x, %p : !t
    %back:3 = tf_executor.NextIteration.Source : !t
    %in:2 = tf_executor.Enter %x frame "f" : !t
    %v:3 = tf_executor.Merge %in#0, %back#0 : !t
    %k:2 = tf_executor.Enter %p frame "f" constant : !p
    %go:2 = tf_executor.LoopCond %k#0 : !p
    %s:3 = tf_executor.Switch %v#0, %go#0 : !t
    tf_executor.NextIteration.Sink[%back#1] %s#1 : !t
    %back2:3 = tf_executor.NextIteration.Source : !t
    // expected-error@+1 {{this Enter is not live together with the first Enter of its loop}}
    %in2:2 = tf_executor.Enter %a#1 frame "f" : !t
    %v2:3 = tf_executor.Merge %in2#0, %back2#0 : !t
    %s2:3 = tf_executor.Switch %v2#0, %go#0 : !t
    tf_executor.NextIteration.Sink[%back2#1] %s2#1 : !t
  }
  return
}

func.func @effect_outlives_its_loop(%x: !t, %p: !p, %q: !p) {
  tf_executor.graph {
    %a:3 = tf_executor.Switch %x, %p : !t
    %back:3 = tf_executor.NextIteration.Source : !t
    %in:2 = tf_executor.Enter %a#1 frame "f" : !t
    %v:3 = tf_executor.Merge %in#0, %back#0 : !t
    %k:2 = tf_executor.Enter %p frame "f" constant : !p
    %go:2 = tf_executor.LoopCond %k#0 : !p
    %s:3 = tf_executor.Switch %v#0, %go#0 : !t
    tf_executor.NextIteration.Sink[%back#1] %s#1 : !t
    // expected-error@+1 {{this Assert would run even when its loop is dead}}
    %check = tf_executor.island wraps "tf.Assert"(%k#0, %k#0) : (!p, !p) -> ()
  }
  return
}

func.func @dead_result(%x: !t, %p: !p) -> !t {
  // expected-error@+1 {{this Switch gives a result of the graph, but is inside a branch or loop}}
  %a:3 = "_tf.Switch"(%x, %p) : (!t, !p) -> (!t, !t, !_tf.control)
  return %a#1 : !t
}
