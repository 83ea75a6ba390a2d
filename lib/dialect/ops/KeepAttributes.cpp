#include "lib/dialect/ops/KeepAttributes.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"

using namespace mlir;

namespace assay::tf::detail {

/// MLIR tells the hook that sets properties nothing of their op, but allocates
/// the two together: the op, its operand list, then its properties.
static Operation *ownerOf(void *properties) {
  constexpr size_t offset =
      sizeof(Operation) + sizeof(mlir::detail::OperandStorage);
  return reinterpret_cast<Operation *>(static_cast<char *>(properties) -
                                       offset);
}

LogicalResult keepUndeclared(void *properties, Attribute attr,
                             function_ref<InFlightDiagnostic()> emitError) {
  auto entries = dyn_cast<DictionaryAttr>(attr);
  if (!entries)
    return emitError() << "expected a dictionary of attributes";
  Operation *op = ownerOf(properties);
  ArrayRef<StringAttr> declared = op->getName().getAttributeNames();
  for (NamedAttribute entry : entries)
    if (!llvm::is_contained(declared, entry.getName()))
      op->setDiscardableAttr(entry.getName(), entry.getValue());
  return success();
}

namespace {

struct EmptyBytecode : BytecodeOpInterface::FallbackModel<EmptyBytecode> {
  static LogicalResult readProperties(DialectBytecodeReader &,
                                      OperationState &) {
    return success();
  }
  void writeProperties(Operation *, DialectBytecodeWriter &) const {}
};

} // namespace

void attachEmptyBytecode(TypeID op, MLIRContext *context) {
  RegisteredOperationName::lookup(op, context)
      ->attachInterface<EmptyBytecode>();
}

} // namespace assay::tf::detail
