// Edits of a freshly lowered `tf_executor.graph` that keep its meaning.

#ifndef ASSAY_GENERATORS_GRAPHS_GRAPHEDITOR_H
#define ASSAY_GENERATORS_GRAPHS_GRAPHEDITOR_H

#include "generators/Choices.h"
#include "lib/dialect/executor/ExecutorOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace assay {

/// Each edit visits every node, and changes it with `chance` percent.
class GraphEditor {
public:
  GraphEditor(mlir::Operation *graph, Choices &choices);

  void addUnusedNodes(unsigned chance);
  void addPassThroughIslands(unsigned chance);
  /// Direct ones, and ones through an empty island or a ControlTrigger.
  void addControlEdges(unsigned chance);
  /// Comes last, as it does not keep track of the islands that it makes.
  void groupIslands(unsigned chance);

private:
  /// A side of a branch, or a loop. All values of a scope are live together.
  struct Scope {
    unsigned parent, depth;
    /// The innermost scope around it that is a loop, or the whole graph.
    unsigned frame;
  };

  /// Notes the scopes of a node's results, from those of its inputs.
  void place(mlir::Operation *node);
  unsigned childScope(unsigned parent, const void *key, unsigned side);
  unsigned scopeOf(mlir::Operation *node) const;

  mlir::Block &nodes;
  Choices &choices;
  std::vector<Scope> scopes = {{}};
  llvm::DenseMap<std::tuple<unsigned, const void *, unsigned>, unsigned>
      children;
  llvm::DenseMap<mlir::Value, unsigned> valueScopes;
};

/// Makes Enter, Merge and NextIteration say less of their shapes, and with them
/// the Switches, Exits and results that they feed. The graph may not verify.
void loosenTypes(tf_executor::GraphOp graph, Choices &choices);

/// Sets a function's type to that of its body.
void restateSignature(mlir::func::FuncOp function);

/// An island that gives `outputs`, and whose block is still empty.
tf_executor::IslandOp buildIsland(mlir::Operation *before,
                                  mlir::TypeRange outputs,
                                  mlir::ValueRange controls = {});
/// Ends an island's block.
void buildYield(tf_executor::IslandOp island, mlir::ValueRange values);

} // namespace assay

#endif // ASSAY_GENERATORS_GRAPHS_GRAPHEDITOR_H
