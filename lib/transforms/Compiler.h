// One context's patterns, folders and shape functions, open to change.

#ifndef ASSAY_LIB_TRANSFORMS_COMPILER_H
#define ASSAY_LIB_TRANSFORMS_COMPILER_H

#include "lib/transforms/shapes/ShapeQuery.h"

#include "mlir/IR/DialectInterface.h"
#include "mlir/IR/PatternMatch.h"

namespace assay {

class FlowGraph;

/// Has the contract of `Operation::fold`.
using Folder = std::function<mlir::LogicalResult(
    mlir::Operation *op, llvm::ArrayRef<mlir::Attribute> operands,
    llvm::SmallVectorImpl<mlir::OpFoldResult> &results)>;

/// Tells shape inference where a control-flow op sends its values.
using FlowFunction = std::function<void(mlir::Operation *op, FlowGraph &graph)>;

/// One function for each of some ops, by full name such as "tf.AddV2".
template <typename Function>
class OpTable {
public:
  explicit OpTable(mlir::MLIRContext *context) : context(context) {}

  void set(llvm::StringRef op, Function function) {
    functions[mlir::StringAttr::get(context, op)] = std::move(function);
  }
  /// Null if the op has none. Copy the function before the next `set`.
  const Function *lookup(llvm::StringRef op) const {
    return lookup(mlir::StringAttr::get(context, op));
  }
  const Function *lookup(mlir::Operation *op) const {
    return lookup(op->getName().getIdentifier());
  }

private:
  const Function *lookup(mlir::StringAttr op) const {
    auto found = functions.find(op);
    return found == functions.end() ? nullptr : &found->second;
  }

  mlir::MLIRContext *context;
  llvm::DenseMap<mlir::StringAttr, Function> functions;
};

/// Change it before a pass manager first runs: `canonicalize` collects its
/// patterns once.
class Compiler : public mlir::DialectInterface::Base<Compiler> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Compiler)

  explicit Compiler(mlir::Dialect *dialect);

  /// Null unless the context's registry had `registerCompilerExtensions`.
  static Compiler *get(mlir::MLIRContext *context);

  /// Adds patterns to `canonicalize`.
  void addPatterns(std::function<void(mlir::RewritePatternSet &)> populate);

  OpTable<Folder> folders;
  OpTable<shapes::ShapeFunction> shapeFunctions;
  /// An op's flow function takes precedence over its shape function.
  OpTable<FlowFunction> flowFunctions;
};

} // namespace assay

#endif // ASSAY_LIB_TRANSFORMS_COMPILER_H
