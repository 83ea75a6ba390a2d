#include "fuzzers/RewriteFeatures.h"

#include "oracles/tensor/DType.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

SmallVector<uint64_t> assay::rewriteFeatures(ModuleOp before, ModuleOp after) {
  llvm::SmallDenseMap<std::pair<OperationName, unsigned>, int, 64> surplus;
  auto count = [&](ModuleOp module, int step) {
    module.walk([&](Operation *op) {
      if (op->getNumOperands() != 0 && !op->hasTrait<OpTrait::IsTerminator>())
        surplus[{op->getName(), isInexact(dtypeOf(op->getOperand(0).getType())
                                              .value_or(DType::Bool))}] += step;
    });
  };
  count(before, -1);
  count(after, 1);
  SmallVector<uint64_t> features;
  for (auto [op, change] : surplus)
    if (change != 0)
      features.push_back(llvm::xxh3_64bits(op.first.getStringRef()) << 2 |
                         op.second << 1 | (change > 0));
  return features;
}
