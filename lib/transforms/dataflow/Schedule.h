// Puts the nodes of a structured graph in an order that keeps every edge, and
// that keeps the nodes of a branch or loop together.

#ifndef ASSAY_LIB_TRANSFORMS_DATAFLOW_SCHEDULE_H
#define ASSAY_LIB_TRANSFORMS_DATAFLOW_SCHEDULE_H

#include "lib/transforms/dataflow/Structure.h"

namespace assay::dataflow {

struct Step {
  /// `Begin` opens a construct's first side, and each side has an `EndSide`.
  enum Kind { Run, Begin, EndSide } kind;
  /// What runs; for `Begin`, a node to take the location from.
  Node *node = nullptr;
  Construct *construct = nullptr;
  /// The Merges that give the results of the branch that begins.
  llvm::SmallVector<Node *, 0> merges;
};

/// A branch begins more than once if part of it depends on its own results, as
/// a gradient does. Enters, sources and Merges of several inputs get no step.
mlir::FailureOr<std::vector<Step>> schedule(Structure &structure);

} // namespace assay::dataflow

#endif // ASSAY_LIB_TRANSFORMS_DATAFLOW_SCHEDULE_H
