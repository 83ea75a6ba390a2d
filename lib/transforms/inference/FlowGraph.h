// A module as shape inference sees it: tensors, and how they depend on others.

#ifndef ASSAY_LIB_TRANSFORMS_INFERENCE_FLOWGRAPH_H
#define ASSAY_LIB_TRANSFORMS_INFERENCE_FLOWGRAPH_H

#include "lib/transforms/Compiler.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// An op's flow function describes the op with the methods below. They ignore
/// values that are no tensors, such as control tokens, and take cycles in their
/// stride. A tensor that nothing describes keeps its declared type.
class FlowGraph {
public:
  FlowGraph(mlir::ModuleOp module, const Compiler &compiler);

  /// `to` may take the run-time value of `from`. All such sources are joined.
  void flow(mlir::Value from, mlir::Value to);
  /// The same pair by pair, as far as the shorter range goes.
  void flow(mlir::ValueRange from, mlir::ValueRange to);
  /// The same, where the IR needs equal types: the use gets a cast if need be.
  void flowExactly(mlir::OpOperand &from, mlir::Value to);
  /// The same, where `to` has no other source and always has `from`'s type.
  /// Mirrors alone must form no cycle.
  void mirror(mlir::Value from, mlir::Value to);
  /// Facts about `results` come from a shape function, which must outlive the
  /// graph. It reads attributes and element types from `op`.
  void compute(mlir::Operation *op, const shapes::ShapeFunction &function,
               mlir::ValueRange operands, mlir::ValueRange results);
  /// `value` may be anything that its declared type allows.
  void setUnknown(mlir::Value value);
  /// Facts flow through `value`, but its type stays as declared.
  void keepType(mlir::Value value);

  /// The function that the op being described refers to. If it has no body,
  /// the result is null and the op's results are unknown.
  mlir::func::FuncOp callee(mlir::Attribute symbol);
  /// `to` may take the values that `function` returns.
  void flowFromResults(mlir::func::FuncOp function, mlir::ValueRange to);
  /// The same, where `to` always has the function's result types.
  void mirrorResults(mlir::func::FuncOp function, mlir::ValueRange to);
  /// The operands of `op` are returned by `function`.
  void flowToResults(mlir::Operation *op, mlir::func::FuncOp function);

  const Compiler &getCompiler() const { return compiler; }

  //===-- The graph itself, for `solve` and `refineTypes`
  //------------------===//

  using NodeId = unsigned;

  /// A tensor value, or a result in a function's signature.
  struct Node {
    mlir::TensorType declared;
    /// Null for a function's result.
    mlir::Value value;
    /// The function whose signature holds the node's type, if any.
    mlir::func::FuncOp signature;
    /// The node whose type this one takes: mostly itself.
    NodeId leader;
    bool hasSource = false;
    bool isUnknown = false;
    bool keepsType = false;
    /// None as long as no run is seen to produce the value.
    std::optional<shapes::Fact> fact;
  };

  /// Derives facts about some nodes from those about others.
  struct Step {
    /// The op that the step belongs to.
    mlir::Operation *op;
    /// Null if the step copies its one input to its one output.
    const shapes::ShapeFunction *function;
    llvm::SmallVector<NodeId, 4> inputs;
    llvm::SmallVector<NodeId, 2> outputs;
  };

  /// An operand that must have the type of a node.
  struct ExactUse {
    mlir::OpOperand *use;
    NodeId node;
  };

  /// The nodes of a function's results; none for those that are no tensors.
  using ResultNodes = llvm::SmallVector<std::optional<NodeId>, 2>;

  std::vector<Node> nodes;
  /// In program order.
  std::vector<Step> steps;
  std::vector<ExactUse> exactUses;
  /// Ops that nothing is known about, whose operands must keep their types.
  std::vector<mlir::Operation *> foreignOps;
  llvm::DenseMap<mlir::Value, NodeId> valueNodes;
  llvm::SmallDenseMap<mlir::Operation *, ResultNodes> resultNodes;
  /// The ops that refer to each function.
  llvm::SmallDenseMap<mlir::Operation *,
                      llvm::SmallVector<mlir::Operation *, 1>>
      callers;
  mlir::SymbolTableCollection symbols;

private:
  void describe(mlir::Operation *op);
  void describeUnknown(mlir::Operation *op);
  void exposeFunctionsIn(mlir::Attribute attribute);
  NodeId addNode(mlir::TensorType type, mlir::Value value);
  std::optional<NodeId> nodeOf(mlir::Value value);
  ResultNodes resultsOf(mlir::func::FuncOp function);
  void addEdge(std::optional<NodeId> from, std::optional<NodeId> to);
  void addExactEdge(mlir::OpOperand &from, std::optional<NodeId> to);
  void addMirror(std::optional<NodeId> from, std::optional<NodeId> to);

  const Compiler &compiler;
  mlir::Operation *current = nullptr;
};

} // namespace assay

#endif // ASSAY_LIB_TRANSFORMS_INFERENCE_FLOWGRAPH_H
