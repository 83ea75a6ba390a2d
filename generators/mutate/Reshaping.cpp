#include "generators/mutate/Reshaping.h"

#include "generators/Values.h"
#include "generators/control/Editor.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "oracles/tensor/TensorIR.h"

#include <cmath>

using namespace assay;
using namespace mlir;

Tensor assay::refilled(const Tensor &tensor, DType type, Dims shape) {
  if (tensor.size() == 0)
    return filledWith(type, shape, 1);
  Tensor result = Tensor::zeros(type, shape);
  const Limits &limits = limitsOf(type);
  int parts = std::min(partCount(type), partCount(tensor.dtype()));
  for (int64_t i = 0; i < result.size(); ++i)
    for (int part = 0; part < parts; ++part) {
      long double number = tensor.number(i % tensor.size(), part);
      if (!isInexact(type))
        number = std::isnan(number)
                     ? 0
                     : std::clamp(number, limits.lowest, limits.highest);
      result.setNumber(i, number, part);
    }
  return result;
}

static DenseElementsAttr elementsOf(Value value) {
  return isConstant(value) && isPlainTensor(value)
             ? value.getDefiningOp()->getAttrOfType<DenseIntOrFPElementsAttr>(
                   "value")
             : nullptr;
}

Tensor assay::constantOf(Value value) {
  DenseElementsAttr elements = elementsOf(value);
  return elements && dtypeOf(elements.getType()) ? tensorFromAttr(elements)
                                                 : Tensor();
}

void assay::setConstant(Value value, const Tensor &tensor) {
  DenseElementsAttr elements = toAttr(tensor, value.getContext());
  value.getDefiningOp()->setAttr("value", elements);
  value.setType(elements.getType());
}

SmallVector<Operation *, 64> assay::opsOf(const Program &program) {
  SmallVector<Operation *, 64> ops;
  program.module.get().walk([&](Operation *op) { ops.push_back(op); });
  return ops;
}

void assay::forEachValue(Operation *scope, function_ref<void(Value)> visit) {
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    llvm::for_each(op->getResults(), visit);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::for_each(block.getArguments(), visit);
  });
}

void assay::replaceSizes(Program &program,
                         function_ref<int64_t(int64_t)> change) {
  constexpr int64_t kLongestShape = 6;
  auto changed = [&](Dims sizes) {
    return llvm::map_to_vector<4>(
        sizes, [&](int64_t size) { return size < 0 ? size : change(size); });
  };
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](RankedTensorType type) -> Type {
    return type.clone(changed(type.getShape()));
  });
  forEachValue(*program.module, [&](Value value) {
    if (Tensor old = constantOf(value)) {
      if (kIndices.contains(old.dtype()) && old.rank() == 1 &&
          old.size() <= kLongestShape)
        setConstant(value, Tensor::vector(old.dtype(), changed(old.ints())));
      else
        setConstant(value, refilled(old, changed(old.shape())));
    } else {
      value.setType(replacer.replace(value.getType()));
    }
  });
  for (Trial &trial : program.trials)
    for (Tensor &input : trial.input)
      input = refilled(input, changed(input.shape()));
}
