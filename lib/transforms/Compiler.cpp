#include "lib/transforms/Compiler.h"

#include "lib/dialect/TFDialect.h"
#include "lib/dialect/executor/ExecutorOps.h"
#include "lib/transforms/Passes.h"
#include "lib/transforms/canonicalize/Canonicalize.h"
#include "lib/transforms/inference/Inference.h"
#include "lib/transforms/shapes/ShapeFunctions.h"

#include "mlir/IR/Action.h"
#include "mlir/Interfaces/FoldInterfaces.h"

using namespace mlir;
using namespace assay;

Compiler::Compiler(Dialect *dialect)
    : Base(dialect), folders(getContext()), shapeFunctions(getContext()),
      flowFunctions(getContext()) {}

Compiler *Compiler::get(MLIRContext *context) {
  return context->getOrLoadDialect<tf::TFDialect>()
      ->getRegisteredInterface<Compiler>();
}

void Compiler::addPatterns(std::function<void(RewritePatternSet &)> populate) {
  cast<tf::TFDialect>(getDialect())
      ->addCanonicalizationPatterns(std::move(populate));
}

namespace {

/// An island is dead when a value that it reads is, so such a read must stay
/// even if the op's result does not depend on it.
bool readsGraphNode(Operation *op) {
  return llvm::any_of(op->getOperands(), [](Value operand) {
    return isa_and_present<tf_executor::GraphOp>(
        operand.getParentBlock()->getParentOp());
  });
}

/// Lets an action handler see folds, as it sees patterns, and stop them.
struct FoldAction : tracing::ActionImpl<FoldAction> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FoldAction)
  using ActionImpl::ActionImpl;
  static constexpr StringLiteral tag = "tf-fold"; // NOLINT: MLIR's name
};

struct FoldInterface : DialectFoldInterface {
  FoldInterface(Dialect *dialect, const Compiler *compiler)
      : DialectFoldInterface(dialect), compiler(compiler) {}

  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) const final {
    const Folder *folder = compiler->folders.lookup(op);
    LogicalResult folded = failure();
    if (folder && !readsGraphNode(op))
      getContext()->executeAction<FoldAction>(
          [&] { folded = (*folder)(op, operands, results); }, {op});
    return folded;
  }

  const Compiler *compiler;
};

struct CompilerExtension : DialectExtension<CompilerExtension, tf::TFDialect> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CompilerExtension)

  explicit CompilerExtension(RuleSet rules) : rules(rules) {}

  void apply(MLIRContext *context, tf::TFDialect *dialect) const final {
    if (dialect->getRegisteredInterface<Compiler>())
      return;
    dialect->addInterfaces<Compiler>();
    Compiler &compiler = *dialect->getRegisteredInterface<Compiler>();
    dialect->addInterface<FoldInterface>(&compiler);

    shapes::forEachShapeFunction(
        *dialect, [&](StringAttr op, shapes::ShapeFunction function) {
          compiler.shapeFunctions.set(op, std::move(function));
        });
    attachInferenceInterfaces(context);
    addFlowFunctions(compiler);
    addDataflowFunctions(compiler);
    addFolders(compiler);
    compiler.addPatterns([rules = rules](RewritePatternSet &patterns) {
      populateRules(patterns, rules);
      populateBranchPatterns(patterns);
      populateIslandPatterns(patterns);
    });
  }

  RuleSet rules;
};

} // namespace

void assay::registerCompilerExtensions(DialectRegistry &registry,
                                       RuleSet rules) {
  registry.addExtension(TypeID::get<CompilerExtension>(),
                        std::make_unique<CompilerExtension>(rules));
}
