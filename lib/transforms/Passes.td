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

#endif // ASSAY_TRANSFORMS_PASSES_TD
