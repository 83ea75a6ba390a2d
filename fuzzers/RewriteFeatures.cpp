#include "fuzzers/RewriteFeatures.h"

#include "oracles/tensor/DType.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

SmallVector<uint64_t> assay::rewriteFeatures(ModuleOp before, ModuleOp after,
                                             bool byElementType) {
  llvm::SmallDenseMap<std::pair<OperationName, unsigned>, int, 64> surplus;
  auto count = [&](ModuleOp module, int step) {
    module.walk([&](Operation *op) {
      if (op->getNumOperands() == 0 || op->hasTrait<OpTrait::IsTerminator>())
        return;
      DType type = dtypeOf(op->getOperand(0).getType()).value_or(DType::Bool);
      surplus[{op->getName(),
               byElementType ? unsigned(type) : isInexact(type)}] += step;
    });
  };
  count(before, -1);
  count(after, 1);
  SmallVector<uint64_t> features;
  for (auto [op, change] : surplus)
    if (change != 0)
      features.push_back(llvm::xxh3_64bits(op.first.getStringRef())
                             << (byElementType ? 6 : 2) |
                         op.second << 1 | (change > 0));
  return features;
}
