// Recipes for ops on the diagonals of batches of matrices.

#include "generators/Recipes.h"
#include "generators/ShapeArithmetic.h"

using namespace assay;

namespace {

void bandPart(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 2);
  DType type = drawIndexType(b);
  auto width = [&](int64_t axis) {
    if (b.choices.percent(15))
      return sizeOperand(b, type, sizesAlong(*x, axis));
    return b.givenInt(type, b.choices.between(-2, leastSize(*x, axis)));
  };
  b.emit(op.name, {x, width(-2), width(-1)});
}

Node *bandOperand(ProgramBuilder &b, int64_t lower, int64_t upper) {
  if (lower != upper || b.choices.percent(25))
    return b.givenInts(DType::I32, Shape{lower, upper});
  return b.choices.percent(25) ? b.givenInts(DType::I32, Shape{lower})
                               : b.givenInt(DType::I32, lower);
}

mlir::NamedAttribute drawAlignment(ProgramBuilder &b) {
  return b.attr("align",
                b.ir.getStringAttr(b.choices.oneOf(
                    {"RIGHT_LEFT", "LEFT_RIGHT", "LEFT_LEFT", "RIGHT_RIGHT"})));
}

void matrixDiagV3(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 1, 4);
  bool many = x->rank() > 1 && x->isFixed(-2) && x->lanes[0].dim(-2) > 0 &&
              b.choices.percent(60);
  int64_t count = many ? x->lanes[0].dim(-2) : 1;
  int64_t upper = b.choices.percent(30) ? 0 : b.choices.between(-2, count + 1);
  int64_t lower = upper - count + 1;
  // At most one of the sizes is more than the diagonals need.
  int64_t spare = b.choices.between(-2, 2);
  auto size = [&](int64_t beyondDiagonal, int64_t extra) {
    if (b.choices.percent(50))
      return b.givenInt(DType::I32, -1);
    Lanes<int64_t> sizes = sizesAlong(*x, -1);
    for (int64_t &value : sizes)
      value +=
          std::max<int64_t>(beyondDiagonal, 0) + std::max<int64_t>(extra, 0);
    return sizeOperand(b, DType::I32, sizes);
  };
  b.emit(op.name,
         {x, bandOperand(b, lower, upper), size(-upper, spare),
          size(lower, -spare), b.operandOfShape(x->dtype(), {})},
         drawAlignment(b));
}

void setDiag(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types, 2);
  bool hasBand = op.name != "MatrixSetDiag";
  int64_t lower = 0, upper = 0;
  if (hasBand && leastSize(*x, -2) > 0 && leastSize(*x, -1) > 0) {
    int64_t highest = leastSize(*x, -1) - 1;
    lower = b.choices.between(1 - leastSize(*x, -2), highest);
    upper = b.choices.percent(60) ? b.choices.between(lower, highest) : lower;
  }
  Lanes<Shape> packed = changedShapes(*x, [&](Shape &shape, unsigned) {
    int64_t columns = shape.pop_back_val(), rows = shape.pop_back_val();
    if (lower != upper)
      shape.push_back(upper - lower + 1);
    shape.push_back(std::min(rows + std::min<int64_t>(upper, 0),
                             columns - std::max<int64_t>(lower, 0)));
  });
  llvm::SmallVector<Node *> operands = {x, b.operand(x->dtype(), packed)};
  if (hasBand)
    operands.push_back(bandOperand(b, lower, upper));
  if (op.name == "MatrixSetDiagV3")
    b.emit(op.name, operands, drawAlignment(b));
  else
    b.emit(op.name, operands);
}

} // namespace

void assay::addDiagonalRecipes(Recipes &recipes) {
  recipes.add({"MatrixBandPart"}, bandPart);
  recipes.add({"MatrixDiag"}, [](ProgramBuilder &b, const OpInfo &op) {
    b.emit(op.name, b.operand(op.types, 1, 4));
  });
  recipes.add({"MatrixDiagV3"}, matrixDiagV3);
  recipes.add({"MatrixSetDiag", "MatrixSetDiagV2", "MatrixSetDiagV3"}, setDiag);
}
