#include "fuzzers/RewriteFeatures.h"

#include "fuzzers/CoverageTable.h"
#include "oracles/tensor/DType.h"
#include "llvm/Support/xxhash.h"

using namespace assay;
using namespace mlir;

namespace {

enum ShapeClass { OfConstants, Static, Dynamic, Unranked, ShapeClasses };

/// The loosest among the op's operands and results.
ShapeClass shapeClassOf(Operation *op) {
  ShapeClass loosest = llvm::all_of(op->getOperands(),
                                    [](Value operand) {
                                      Operation *from = operand.getDefiningOp();
                                      return from && !from->getNumOperands();
                                    })
                           ? OfConstants
                           : Static;
  for (TypeRange types :
       {TypeRange(op->getOperandTypes()), TypeRange(op->getResultTypes())})
    for (Type type : types)
      if (auto tensor = dyn_cast<TensorType>(type);
          tensor && !tensor.hasStaticShape())
        loosest = std::max(loosest, tensor.hasRank() ? Dynamic : Unranked);
  return loosest;
}

unsigned typeClassOf(Operation *op) {
  DType type = dtypeOf(op->getOperand(0).getType()).value_or(DType::Bool);
  return isComplex(type) ? 3 : isFloat(type) ? 2 : isInteger(type);
}

} // namespace

std::vector<uint64_t> assay::rewriteFeatures(ModuleOp before, ModuleOp after) {
  llvm::SmallDenseMap<std::pair<OperationName, unsigned>, int, 64> surplus;
  auto count = [&](ModuleOp module, int step) {
    module.walk([&](Operation *op) {
      if (op->getNumOperands() && !op->hasTrait<OpTrait::IsTerminator>())
        surplus[{op->getName(),
                 typeClassOf(op) * ShapeClasses + shapeClassOf(op)}] += step;
    });
  };
  count(before, -1);
  count(after, 1);
  std::vector<uint64_t> features;
  for (auto [kind, change] : surplus)
    if (change != 0)
      features.push_back(
          makeFeature(FeatureSort::Rewrite,
                      llvm::xxh3_64bits(kind.first.getStringRef()) << 8 |
                          kind.second << 1 | (change > 0)));
  llvm::sort(features);
  return features;
}

std::vector<uint64_t> assay::coarsen(ArrayRef<uint64_t> features) {
  constexpr uint64_t kShapeClassBits = (ShapeClasses - 1) << 1;
  std::vector<uint64_t> coarse;
  for (uint64_t feature : features)
    coarse.push_back((feature & kShapeClassBits) == OfConstants
                         ? 0
                         : feature & ~kShapeClassBits);
  llvm::sort(coarse);
  coarse.erase(llvm::unique(coarse), coarse.end());
  return coarse;
}
