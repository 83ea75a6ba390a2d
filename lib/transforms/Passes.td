// The passes of the in-tree compiler.

#ifndef ASSAY_TRANSFORMS_PASSES_TD
#define ASSAY_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def ShapeInferencePass : Pass<"tf-shape-inference", "::mlir::ModuleOp"> {
  let summary = "Refine tensor types to a fixed point";
  let description = [{
    Gives every tensor the most precise type that holds in all runs, across
    blocks, branches, loops and calls. Where a user cannot take the refined
    type, a `tf.Cast` gives it the one that it had.
  }];
  let dependentDialects = ["::assay::tf::TFDialect"];
  let options = [
    Option<"maxIterations", "max-iterations", "int64_t", "10",
           "How many shapes to try for any one value before giving up">
  ];
}

def ExecutorToControlPass : Pass<"tf-executor-to-control", "::mlir::ModuleOp"> {
  let summary = "Turn tf_executor graphs into the _tf dialect";
  let dependentDialects = ["::assay::tf_control::ControlDialect"];
}

def ControlToExecutorPass : Pass<"tf-control-to-executor", "::mlir::ModuleOp"> {
  let summary = "Turn _tf functions into tf_executor graphs";
  let dependentDialects = ["::assay::tf::TFDialect",
                           "::assay::tf_executor::ExecutorDialect"];
}

def RaiseControlFlowPass : Pass<"tf-raise-control-flow", "::mlir::ModuleOp"> {
  let summary = "Turn dataflow graphs into functional If, Case and While";
  let description = [{
    Takes `_tf` or `tf_executor`. Drops control edges, and keeps the order that
    they gave. A graph whose branches and loops do not nest is left as it was,
    with an error.
  }];
  let dependentDialects = ["::assay::tf::TFDialect",
                           "::assay::tf_control::ControlDialect"];
}

def LowerControlFlowPass : Pass<"tf-lower-control-flow", "::mlir::ModuleOp"> {
  let summary = "Turn If, Case and While into a _tf dataflow graph";
  let dependentDialects = ["::assay::tf_control::ControlDialect"];
}

#endif // ASSAY_TRANSFORMS_PASSES_TD
