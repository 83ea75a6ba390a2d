#include "oracles/judge/Program.h"

using namespace assay;
using namespace mlir;

Program Program::clone() const {
  Program copy{module.get().clone()};
  copy.entry = entryIn(*copy.module);
  for (const Trial &trial : trials)
    copy.trials.push_back({trial.input});
  return copy;
}

func::FuncOp Program::entryIn(ModuleOp other) const {
  return other.lookupSymbol<func::FuncOp>(func::FuncOp(entry).getSymNameAttr());
}

size_t assay::countOps(ModuleOp module) {
  size_t count = 0;
  module.walk([&](Operation *op) {
    count += !isa<ModuleOp, func::FuncOp>(op) &&
             !op->hasTrait<OpTrait::IsTerminator>();
  });
  return count;
}
