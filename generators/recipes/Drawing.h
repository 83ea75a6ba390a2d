// Attributes and shapes that the recipes of reductions and networks draw alike.

#ifndef ASSAY_GENERATORS_RECIPES_DRAWING_H
#define ASSAY_GENERATORS_RECIPES_DRAWING_H

#include "generators/Recipes.h"
#include "generators/ShapeArithmetic.h"

namespace assay {

/// The attributes of the op being made. A default is left out half the time.
class DrawnAttrs : public llvm::SmallVector<mlir::NamedAttribute, 6> {
public:
  explicit DrawnAttrs(ProgramBuilder &b) : b(b) {}

  /// Draws a flag that is off its default with `chance` percent.
  bool flag(llvm::StringRef name, unsigned chance, bool byDefault = false) {
    bool value = b.choices.percent(chance) != byDefault;
    if (value != byDefault || b.choices.percent(50))
      set(name, b.ir.getBoolAttr(value));
    return value;
  }
  void set(llvm::StringRef name, mlir::Attribute value) {
    push_back(b.attr(name, value));
  }
  void text(llvm::StringRef name, llvm::StringRef value) {
    set(name, b.ir.getStringAttr(value));
  }
  void ints(llvm::StringRef name, Dims values) {
    set(name, b.ir.getI64ArrayAttr(values));
  }

private:
  ProgramBuilder &b;
};

/// An operand whose shape in each lane is `shapeFor` the shape of `x` there.
template <typename Fn>
Node *operandFor(ProgramBuilder &b, DType type, const Node &x, Fn shapeFor) {
  return b.operand(type, perLane([&](unsigned lane) -> Shape {
                     return shapeFor(x.shape(lane));
                   }));
}

/// Indices from `least` up to, and without, the size that each lane gives.
template <typename Fn>
Node *indicesBelow(ProgramBuilder &b, const Lanes<Shape> &shapes, int64_t least,
                   Fn sizeIn) {
  DType type = b.choices.type(kIndices);
  uint64_t seed = b.choices.below(1 << 16);
  return b.given(perLane([&](unsigned lane) {
    // Equal lanes draw equal indices, which can then be a constant.
    Choices choices(seed);
    Shape values(elementCount(shapes[lane]));
    for (int64_t &value : values)
      value =
          choices.between(least, std::max<int64_t>(sizeIn(lane) - 1, least));
    return Tensor::ofInts(type, shapes[lane], values);
  }));
}

} // namespace assay

#endif // ASSAY_GENERATORS_RECIPES_DRAWING_H
