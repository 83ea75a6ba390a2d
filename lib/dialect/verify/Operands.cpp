#include "lib/dialect/verify/Operands.h"

#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;

namespace assay::tf::verify {

/// Not `m_Constant`, which folds an op that may not have been verified yet.
static DenseElementsAttr constantOf(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || !op->hasTrait<OpTrait::ConstantLike>())
    return {};
  return op->getAttrOfType<DenseElementsAttr>("value");
}

RankedTensorType knownType(Value value) {
  if (DenseElementsAttr contents = constantOf(value))
    return dyn_cast<RankedTensorType>(contents.getType());
  return declaredType(value);
}

std::optional<SmallVector<int64_t>> constantInts(Value value) {
  // A few bytes of text can spell a splat that no memory holds.
  constexpr int64_t longestSplat = 1 << 20;
  auto ints = dyn_cast_if_present<DenseIntElementsAttr>(constantOf(value));
  if (!ints || (ints.isSplat() && ints.size() > longestSplat))
    return std::nullopt;
  return llvm::map_to_vector(ints, [](const APInt &element) {
    return element.sextOrTrunc(64).getSExtValue();
  });
}

int64_t times(int64_t a, int64_t b) {
  return a == unknown || b == unknown
             ? unknown
             : llvm::checkedMul(a, b).value_or(unknown);
}

LogicalResult axisWithin(Operation *op, int64_t axis, int64_t rank) {
  if (-rank <= axis && axis < rank)
    return success();
  return op->emitOpError("has no axis ") << axis << " at rank " << rank;
}

LogicalResult resultShape(Operation *op, ArrayRef<int64_t> shape) {
  RankedTensorType type = declaredType(op->getResult(0));
  if (!type || succeeded(verifyCompatibleShape(type.getShape(), shape)))
    return success();
  InFlightDiagnostic error = op->emitOpError("gives the shape [");
  llvm::interleaveComma(shape, error, [&](int64_t size) {
    error << (size == unknown ? "?" : std::to_string(size));
  });
  return error << "], not " << type;
}

} // namespace assay::tf::verify
