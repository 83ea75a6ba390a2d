#include "fuzzers/OpTraits.h"

#include "mlir/Dialect/Traits.h"
#include "mlir/IR/Matchers.h"
#include "oracles/tensor/TensorIR.h"
#include "llvm/Support/xxhash.h"

using namespace assay;
using namespace mlir;

namespace {

/// The traits that are not the name of a producer or a flag.
enum Trait : uint64_t {
  Boolean,
  Integer,
  Float,
  Complex,
  OpenShape,
  TypeChanges,
  SameElementType,
  RepeatedOperand,
  ConstantZero,
  ConstantOne,
  NegativeConstant,
  OtherConstant,
  SomeConstant,
  OnlyConstants,
  ManyBlocks,
  SelfApplied,
  Broadcasting,
  RankedFromUnranked,
  NoFlags,
};

Trait constantTrait(DenseElementsAttr constant) {
  if (!constant.isSplat() || !dtypeOf(constant.getType()) ||
      !isPlain(*dtypeOf(constant.getType())))
    return OtherConstant;
  long double value =
      tensorFromAttr(
          constant.resizeSplat(constant.getType().clone(ArrayRef<int64_t>())))
          .number(0);
  return value == 0   ? ConstantZero
         : value == 1 ? ConstantOne
         : value < 0  ? NegativeConstant
                      : OtherConstant;
}

bool hasOpenShape(Operation *op) {
  auto isOpen = [](Type type) {
    return isa<TensorType>(type) && !cast<TensorType>(type).hasStaticShape();
  };
  return llvm::any_of(op->getOperandTypes(), isOpen) ||
         llvm::any_of(op->getResultTypes(), isOpen);
}

} // namespace

OpTraits assay::traitsOf(Operation *op) {
  OpTraits traits;
  bool open = hasOpenShape(op);
  for (Value operand : op->getOperands()) {
    DenseElementsAttr constant;
    if (matchPattern(operand, m_Constant(&constant))) {
      traits.append({SomeConstant, constantTrait(constant)});
    } else if (Operation *producer = operand.getDefiningOp()) {
      traits.push_back(llvm::xxh3_64bits(producer->getName().getStringRef()));
      open |= hasOpenShape(producer);
      if (producer->getName() == op->getName())
        traits.push_back(SelfApplied);
    }
    if (llvm::count(op->getOperands(), operand) > 1)
      traits.push_back(RepeatedOperand);
  }
  if (llvm::count(traits, SomeConstant) == op->getNumOperands())
    traits.push_back(OnlyConstants);
  if (open)
    traits.push_back(OpenShape);
  if (op->getNumOperands() && op->getNumResults()) {
    Type from = op->getOperand(0).getType(), to = op->getResult(0).getType();
    if (isa<RankedTensorType>(to) &&
        llvm::any_of(op->getOperandTypes(), llvm::IsaPred<UnrankedTensorType>))
      traits.push_back(RankedFromUnranked);
    if (from != to)
      traits.push_back(TypeChanges);
    if (dtypeOf(from) == dtypeOf(to))
      traits.push_back(SameElementType);
    if (std::optional<DType> type = dtypeOf(from))
      traits.push_back(isComplex(*type)   ? Complex
                       : isFloat(*type)   ? Float
                       : isInteger(*type) ? Integer
                                          : Boolean);
  }
  NamedAttrList attrs;
  op->getName().populateInherentAttrs(op, attrs);
  size_t withoutFlags = traits.size();
  for (NamedAttribute attr : attrs) {
    auto flag = dyn_cast<IntegerAttr>(attr.getValue());
    if (isa<UnitAttr>(attr.getValue()) || (flag && !flag.getValue().isZero()))
      traits.push_back(llvm::xxh3_64bits(attr.getName().getValue()));
  }
  if (traits.size() == withoutFlags)
    traits.push_back(NoFlags);
  if (op->hasTrait<OpTrait::ResultsBroadcastableShape>())
    traits.push_back(Broadcasting);
  if (!op->getParentRegion()->hasOneBlock())
    traits.push_back(ManyBlocks);
  llvm::sort(traits);
  traits.erase(llvm::unique(traits), traits.end());
  return traits;
}

Sketch assay::sketchOf(ModuleOp module) {
  Sketch sketch;
  module.getBody()->walk([&](Operation *op) {
    sketch.emplace_back(op->getName().getStringRef(), traitsOf(op));
  });
  return sketch;
}

void assay::dropElementType(OpTraits &traits) {
  llvm::erase_if(traits, [](uint64_t trait) { return trait <= Complex; });
}
