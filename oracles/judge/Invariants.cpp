#include "oracles/judge/Invariants.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace mlir;

/// The module as a list of uniqued pointers and value numbers, in which a
/// constant appears only where it is used.
static std::vector<uintptr_t> outline(ModuleOp module) {
  std::vector<uintptr_t> words;
  DenseMap<const void *, uintptr_t> numbers;
  auto add = [&](auto uniqued) {
    words.push_back(reinterpret_cast<uintptr_t>(uniqued.getAsOpaquePointer()));
  };
  auto addNumber = [&](const void *key) {
    words.push_back(numbers.try_emplace(key, numbers.size()).first->second);
  };
  auto addValues = [&](ValueRange values) {
    for (Value value : values) {
      add(value.getType());
      Attribute constant;
      if (matchPattern(value, m_Constant(&constant)))
        add(constant);
      else
        addNumber(value.getAsOpaquePointer());
    }
    words.push_back(0);
  };
  module.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->hasTrait<OpTrait::ConstantLike>())
      return;
    add(op->getName());
    add(op->getAttrDictionary());
    addNumber(op->getBlock());
    addValues(op->getOperands());
    addValues(op->getResults());
    for (Block *successor : op->getSuccessors())
      addNumber(successor);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        addValues(block.getArguments());
  });
  return words;
}

bool assay::areSameProgram(ModuleOp left, ModuleOp right) {
  return outline(left) == outline(right);
}

static bool saysLess(Type now, Type before) {
  auto known = dyn_cast<RankedTensorType>(before),
       ranked = dyn_cast<RankedTensorType>(now);
  return known && !(ranked && llvm::equal(known.getShape(), ranked.getShape(),
                                          [](int64_t was, int64_t is) {
                                            return ShapedType::isDynamic(was) ||
                                                   was == is;
                                          }));
}

std::string assay::findLoosenedType(ModuleOp before, ModuleOp after) {
  SymbolTable symbols(after);
  for (auto function : before.getOps<func::FuncOp>()) {
    auto refined = symbols.lookup<func::FuncOp>(function.getSymName());
    if (!refined || !function.isPublic())
      continue;
    for (auto [was, is] :
         llvm::zip(function.getResultTypes(), refined.getResultTypes()))
      if (saysLess(is, was))
        return "shape inference loosens a result of @" +
               function.getSymName().str() + " from " + debugString(was) +
               " to " + debugString(is);
  }
  return "";
}
