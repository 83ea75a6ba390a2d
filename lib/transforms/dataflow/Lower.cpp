// Lowers the functions of a module to `_tf`.

#include "lib/dialect/executor/ExecutorOps.h"
#include "lib/transforms/dataflow/Dataflow.h"
#include "lib/transforms/dataflow/Graphs.h"
#include "lib/transforms/dataflow/LowerFunction.h"
#include "lib/transforms/dataflow/Structured.h"

#include <deque>

using namespace mlir;
using namespace assay;
using namespace assay::dataflow;

static bool isGraph(func::FuncOp function) {
  return isControlGraph(function) ||
         !function.getOps<tf_executor::GraphOp>().empty();
}

/// The private functions that nothing will name once branches and loops are
/// inlined.
static DenseSet<Operation *> findOnlyInlined(ModuleOp module,
                                             ArrayRef<func::FuncOp> functions,
                                             SymbolTableCollection &symbols) {
  DenseSet<Operation *> inlined;
  DenseSet<Operation *> inliners;
  for (func::FuncOp function : functions)
    function.walk([&](Operation *op) {
      std::optional<StructuredOp> view = viewStructured(op, symbols);
      if (!view || op->getNumRegions() != 0)
        return;
      inliners.insert(op);
      for (Region *part : view->parts)
        if (cast<func::FuncOp>(part->getParentOp()).isPrivate())
          inlined.insert(part->getParentOp());
    });
  module.walk([&](Operation *op) {
    if (!inliners.contains(op))
      op->getAttrDictionary().walk([&](SymbolRefAttr name) {
        inlined.erase(symbols.lookupNearestSymbolFrom(op, name));
      });
  });
  return inlined;
}

LogicalResult assay::lowerControlFlow(ModuleOp module) {
  module.getContext()->loadDialect<tf_control::ControlDialect>();
  SymbolTableCollection symbols;
  SmallVector<func::FuncOp> functions = definedFunctions(module);
  llvm::erase_if(functions, isGraph);
  DenseSet<Operation *> inlined = findOnlyInlined(module, functions, symbols);
  llvm::erase_if(functions, [&](func::FuncOp function) {
    return inlined.contains(function);
  });

  // No body is replaced while another function may still inline it.
  std::deque<Block> bodies;
  if (failed(convertEach(functions, [&](func::FuncOp function) {
        return lowerFunction(function, symbols, bodies.emplace_back());
      })))
    return failure();
  for (auto [function, body] : llvm::zip_equal(functions, bodies))
    replaceOps(function.front(), body);
  for (Operation *function : inlined)
    function->erase();
  return success();
}
