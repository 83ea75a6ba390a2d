#include "triage/reduce/Retype.h"

#include "oracles/tensor/TensorIR.h"

using namespace assay;
using namespace mlir;

static Type corrected(Type declared, const Tensor &seen) {
  if (admits(declared, seen))
    return declared;
  auto type = cast<TensorType>(declared);
  Shape shape(seen.shape());
  if (type.hasRank() && type.getRank() == seen.rank())
    for (auto [axis, size] : llvm::enumerate(shape))
      if (type.isDynamicDim(axis))
        size = ShapedType::kDynamic;
  return type.clone(shape);
}

void assay::retypeByRunning(Program &program, const Recording &source) {
  DenseMap<Value, Type> types;
  auto open = [&](ValueRange values) {
    for (Value value : llvm::make_filter_range(values, holdsNumbers)) {
      auto type = cast<TensorType>(types[value] = value.getType());
      value.setType(UnrankedTensorType::get(type.getElementType()));
    }
  };
  program.module->walk([&](Operation *op) {
    open(op->getResults());
    for (Region &region : op->getRegions())
      open(region.getArguments());
  });
  func::FuncOp entry = program.entry;
  entry.setType(FunctionType::get(entry.getContext(),
                                  entry.front().getArgumentTypes(),
                                  entry.getResultTypes()));
  source.runEdited(program, [&](Value value, const Tensor &seen) {
    if (auto found = types.find(value); found != types.end())
      found->second = corrected(found->second, seen);
  });
  for (auto [value, type] : types)
    value.setType(type);
}
