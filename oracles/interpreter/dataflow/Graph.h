// The one form in which a `tf_executor.graph` and a `_tf` body are run.

#ifndef ASSAY_ORACLES_INTERPRETER_DATAFLOW_GRAPH_H
#define ASSAY_ORACLES_INTERPRETER_DATAFLOW_GRAPH_H

#include "mlir/IR/Operation.h"

#include <vector>

namespace assay::tokens {

enum class NodeKind : uint8_t {
  Op,
  Island,
  Switch,
  SwitchN,
  Merge,
  Enter,
  ConstantEnter,
  Exit,
  Source,
  Sink,
  LoopCond,
  ControlTrigger,
  Fetch,
};

/// The position of a control edge among a node's inputs or results.
constexpr unsigned kControl = ~0U;

struct Edge {
  /// Among the data results of the node that sends, and the inputs of `to`.
  unsigned result, to, input;
};

struct Node {
  bool isEnter() const {
    return kind == NodeKind::Enter || kind == NodeKind::ConstantEnter;
  }

  mlir::Operation *op;
  NodeKind kind;
  /// Whether a fetch depends on it, so that no pass may prune it.
  bool fetched = false;
  /// The same, without the fetches whose results nothing uses.
  bool observed = false;
  /// The data that it reads. A source has one null input, which its sink feeds.
  llvm::SmallVector<mlir::Value, 2> inputs;
  llvm::SmallVector<Edge, 2> successors;
  /// How many edges end here. A value from outside the graph needs none.
  unsigned dataEdges = 0, controlEdges = 0;
  /// For an Enter, the frame that it enters; for a sink, its source.
  unsigned target = 0;
};

struct Graph {
  /// Stops unless the frames nest. `blamed` is then the node at fault.
  Graph(mlir::Block &block, mlir::Operation *&blamed);

  bool defines(mlir::Value value) const {
    return !value || (value.getParentBlock() == block &&
                      llvm::isa<mlir::OpResult>(value));
  }

  mlir::Block *block;
  /// In the order of the block, so the fetch is last.
  std::vector<Node> nodes;
  /// By frame, how many Enters it has. Frame 0 is the graph itself.
  std::vector<unsigned> enterCounts;
};

/// The results of a node that carry tensors.
mlir::ResultRange dataOutputs(const Node &node);

} // namespace assay::tokens

#endif // ASSAY_ORACLES_INTERPRETER_DATAFLOW_GRAPH_H
