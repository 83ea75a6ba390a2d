#include "fuzzers/properties/ValueTypes.h"

#include "lib/dialect/TFTypes.h"

#include "mlir/IR/Builders.h"

using namespace mlir;

constexpr StringLiteral kNumber = "_assay_number";

void assay::numberOps(ModuleOp module) {
  Builder builder(module);
  int64_t count = 0;
  module.getBody()->walk([&](Operation *op) {
    if (!op->hasTrait<OpTrait::ConstantLike>())
      op->setAttr(kNumber, builder.getI64IntegerAttr(count++));
  });
}

std::map<std::pair<int64_t, size_t>, Value>
assay::numberedValues(ModuleOp module) {
  std::map<std::pair<int64_t, size_t>, Value> numbered;
  module.walk([&](Operation *op) {
    auto number = op->getAttrOfType<IntegerAttr>(kNumber);
    if (!number)
      return;
    SmallVector<Value> values(op->getResults());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::append_range(values, block.getArguments());
    for (auto [place, value] : llvm::enumerate(values))
      numbered[{number.getInt(), place}] = value;
  });
  return numbered;
}

bool assay::isAtLeastAsPrecise(Type type, Type other) {
  return type == other || tf_type::mostRefined(type, other) == type;
}
