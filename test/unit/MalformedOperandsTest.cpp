// Users' files reach the semantics, so no call may crash or exhaust memory.

#include "generators/Recipes.h"
#include "lib/dialect/Dialects.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"

#include <gtest/gtest.h>

using namespace assay;

namespace {

/// Runs a spoiled copy of each call before the call itself.
class SpoilingEngine final : public Engine {
public:
  explicit SpoilingEngine(Choices &choices) : choices(choices) {}

  Tensors run(const OpCall &call) override {
    Tensors operands(call.operands);
    llvm::SmallVector<mlir::NamedAttribute> attrs(call.attrs);
    for (int64_t faults = choices.between(1, 2); faults--;)
      if (!attrs.empty() && choices.percent(25))
        spoil(attrs[choices.below(attrs.size())]);
      else if (!operands.empty() && choices.percent(5))
        operands.pop_back();
      else if (!operands.empty())
        spoil(operands[choices.below(operands.size())]);
    try {
      reference.run({call.name, operands, call.resultTypes, nullptr, attrs});
    } catch (const EvalError &error) {
      EXPECT_FALSE(error.message.empty()) << call.name.str();
      ++refused;
    }
    return reference.run(call);
  }

  size_t refused = 0;

private:
  int64_t drawExtreme() {
    return choices.oneOf<int64_t>({0, 1, -1, -2, 7, INT32_MAX, INT32_MIN,
                                   int64_t(1) << 32, INT64_MAX, INT64_MIN});
  }
  void spoil(mlir::NamedAttribute &attr) {
    mlir::Builder ir(attr.getValue().getContext());
    attr.setValue(choices.oneOf<mlir::Attribute>(
        {ir.getI64IntegerAttr(drawExtreme()), ir.getStringAttr("?"),
         ir.getI64ArrayAttr({drawExtreme(), drawExtreme()})}));
  }
  void spoil(Tensor &operand) {
    if (!isPlain(operand.dtype()))
      return;
    if (isInteger(operand.dtype()) && operand.size() && choices.percent(60)) {
      Shape values = operand.ints();
      values[choices.below(values.size())] = drawExtreme();
      operand = Tensor::ofInts(operand.dtype(), operand.shape(), values);
      return;
    }
    Shape shape(operand.shape());
    if (shape.size() > 1 && choices.percent(40)) {
      // Without elements, a tensor can be of any size along its other axes.
      shape[0] = 0;
      shape[1] = int64_t(1) << 40;
      choices.shuffle(shape);
    } else if (choices.percent(70)) {
      shape = drawShape(choices);
    }
    DType type = choices.percent(25) ? choices.type(kPlain) : operand.dtype();
    operand = drawTensor(choices, type, shape, Flavor::Tame);
  }

  Choices &choices;
  ConcreteDomain numbers;
  ReferenceEngine reference{numbers};
};

} // namespace

TEST(MalformedOperands, AreRefusedWithAReason) {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Choices choices(0);
  for (const Recipes::Entry &entry : Recipes::get().all()) {
    SpoilingEngine engine(choices);
    for (int trial = 0; trial < 200; ++trial) {
      ProgramBuilder b(*context, choices, engine);
      entry.recipe(b, *entry.op);
    }
    EXPECT_GT(engine.refused, 0U) << entry.op->name.str();
  }
}
