#include "lib/transforms/shapes/ShapeFunctions.h"

#include "mlir/Dialect/Traits.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

void assay::shapes::forEachShapeFunction(
    Dialect &dialect, function_ref<void(StringAttr, ShapeFunction)> add) {
  MLIRContext *context = dialect.getContext();
  llvm::DenseSet<StringAttr> listed;
  for (ArrayRef<ShapeEntry> family :
       {elementwiseShapes(), valueShapes(), layoutShapes(), slicingShapes(),
        indexingShapes(), reductionShapes(), linearAlgebraShapes(),
        networkShapes(), stateShapes()}) {
    for (const ShapeEntry &entry : family) {
      for (StringRef mnemonic : llvm::split(entry.ops, ' ')) {
        auto name =
            StringAttr::get(context, dialect.getNamespace() + "." + mnemonic);
        listed.insert(name);
        add(name, entry.function);
      }
    }
  }
  for (RegisteredOperationName op : context->getRegisteredOperations()) {
    if (&op.getDialect() != &dialect || listed.contains(op.getIdentifier()))
      continue;
    if (op.hasTrait<OpTrait::SameOperandsAndResultShape>())
      add(op.getIdentifier(), inferSameShape);
    else if (op.hasTrait<OpTrait::ResultsBroadcastableShape>())
      add(op.getIdentifier(), inferBroadcast);
  }
}
