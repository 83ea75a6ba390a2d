#include "fuzzers/Steering.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Matchers.h"
#include "oracles/tensor/TensorIR.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

using namespace assay;
using namespace mlir;

namespace {

constexpr double kAvoidancePerHit = 3, kMaxAvoidance = 12;
constexpr double kProgramsPerHalving = 15000;

/// The traits that are not the name of a producer.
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
  OtherConstant,
};

using Traits = SmallVector<uint64_t, 6>;

Trait constantTrait(DenseElementsAttr constant) {
  if (!constant.isSplat() || !dtypeOf(constant.getType()) ||
      !isPlain(*dtypeOf(constant.getType())))
    return OtherConstant;
  long double value = tensorFromAttr(constant).number(0);
  return value == 0 ? ConstantZero : value == 1 ? ConstantOne : OtherConstant;
}

bool hasOpenShape(Operation *op) {
  auto isOpen = [](Type type) {
    return isa<TensorType>(type) && !cast<TensorType>(type).hasStaticShape();
  };
  return llvm::any_of(op->getOperandTypes(), isOpen) ||
         llvm::any_of(op->getResultTypes(), isOpen);
}

/// Sorted, without repeats.
Traits traitsOf(Operation *op) {
  Traits traits;
  bool open = hasOpenShape(op);
  for (Value operand : op->getOperands()) {
    DenseElementsAttr constant;
    if (matchPattern(operand, m_Constant(&constant))) {
      traits.push_back(constantTrait(constant));
    } else if (Operation *producer = operand.getDefiningOp()) {
      traits.push_back(llvm::xxh3_64bits(producer->getName().getStringRef()));
      open |= hasOpenShape(producer);
    }
    if (llvm::count(op->getOperands(), operand) > 1)
      traits.push_back(RepeatedOperand);
  }
  if (open)
    traits.push_back(OpenShape);
  if (op->getNumOperands() && op->getNumResults()) {
    Type from = op->getOperand(0).getType(), to = op->getResult(0).getType();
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
  llvm::sort(traits);
  traits.erase(llvm::unique(traits), traits.end());
  return traits;
}

/// The last op of the public function that does more than hold a constant.
Operation *lastOp(ModuleOp module) {
  Operation *last = nullptr;
  for (auto function : module.getOps<func::FuncOp>())
    for (Operation &op : function.getOps())
      if (function.isPublic() && !op.hasTrait<OpTrait::IsTerminator>() &&
          !op.hasTrait<OpTrait::ConstantLike>())
        last = &op;
  return last;
}

} // namespace

void Steering::strengthen(Motif &motif) {
  motif.avoidance = std::min(motif.avoidance + kAvoidancePerHit, kMaxAvoidance);
}

void Steering::learn(ModuleOp reduced, Kind kind) {
  Operation *root = lastOp(reduced);
  if (!root)
    return;
  Traits traits = traitsOf(root);
  // Faults of types and shapes do not care what the elements are.
  if (kind <= Kind::Shape)
    llvm::erase_if(traits, [](uint64_t trait) { return trait <= Complex; });
  auto &known = motifs[root->getName().getStringRef()];
  auto *same = llvm::find_if(known, [&](const Motif &motif) {
    return motif.traits == traits && motif.kind == kind;
  });
  strengthen(same != known.end() ? *same
                                 : known.emplace_back(Motif{traits, kind}));
}

bool Steering::reinforce(ModuleOp module, Kind kind) {
  bool resembles = false;
  module.walk([&](Operation *op) {
    auto known = motifs.find(op->getName().getStringRef());
    if (known == motifs.end())
      return;
    Traits traits = traitsOf(op);
    for (Motif &motif : known->second) {
      if (motif.kind == kind && llvm::includes(traits, motif.traits)) {
        strengthen(motif);
        resembles = true;
      }
    }
  });
  return resembles;
}

void Steering::relax(size_t programs) {
  for (auto &known : motifs)
    for (Motif &motif : known.second)
      motif.avoidance =
          std::max(motif.avoidance - programs / kProgramsPerHalving, 0.0);
}

bool Steering::vetoes(Operation *op, Choices &choices) const {
  auto known = motifs.find(op->getName().getStringRef());
  if (known == motifs.end())
    return false;
  Traits traits = traitsOf(op);
  double avoidance = 0;
  for (const Motif &motif : known->second)
    if (llvm::includes(traits, motif.traits))
      avoidance = std::max(avoidance, motif.avoidance);
  return avoidance >= 1 && choices.below(uint64_t(std::exp2(avoidance))) != 0;
}
