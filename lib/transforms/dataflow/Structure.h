// Finds the branches and loops of a `_tf` graph.
//
// Each value is live under a condition, its scope: always, on one side of a
// Switch, or in one part of a loop. A graph has structure when these scopes
// nest, and Merges and Exits leave them in the way they were entered.

#ifndef ASSAY_LIB_TRANSFORMS_DATAFLOW_STRUCTURE_H
#define ASSAY_LIB_TRANSFORMS_DATAFLOW_STRUCTURE_H

#include "lib/transforms/dataflow/Scopes.h"

#include <vector>

namespace assay::dataflow {

enum class Role {
  Ordinary,
  Switch,
  Trigger,
  /// A Merge of one input.
  LoneMerge,
  BranchMerge,
  VariableEnter,
  ConstantEnter,
  LoopMerge,
  Source,
  Sink,
  LoopCond,
  Exit,
  Return,
};

struct Node {
  mlir::Operation *op;
  Role role = Role::Ordinary;
  /// Where the node runs. Null for a source, which only its Merge reads.
  Scope *scope = nullptr;
  /// The branch or loop that a steering node belongs to.
  Construct *construct = nullptr;
  /// False if the node is in a loop, but would be live even were the loop dead.
  bool anchored = true;
};

/// A loop's Merge, and what feeds it.
struct LoopVariable {
  mlir::Operation *merge;
  mlir::Operation *enter;
  mlir::Operation *sink;
};

struct Structure {
  /// The node that defines `value`, or null if it comes from outside the graph.
  Node *producer(mlir::Value value);
  Scope *scopeOf(mlir::Value value);

  ScopeTree scopes;
  /// In the order of the block.
  std::vector<Node> nodes;
  llvm::DenseMap<mlir::Operation *, unsigned> positions;
  llvm::DenseMap<Construct *, llvm::SmallVector<LoopVariable, 2>> variables;
};

/// The operands of `op`, and what its regions use from outside.
llvm::SmallVector<mlir::Value> inputsOf(mlir::Operation *op);

/// Starts the error that blames `op` for a graph that cannot be raised.
mlir::InFlightDiagnostic refuse(mlir::Operation *op);

/// Fills `structure`, or reports the first node that does not fit into one.
mlir::LogicalResult findStructure(mlir::Block &graph, Structure &structure);

} // namespace assay::dataflow

#endif // ASSAY_LIB_TRANSFORMS_DATAFLOW_STRUCTURE_H
