// Recipes for ops that make, convert or pass on values.

#include "generators/Recipes.h"
#include "generators/ShapeArithmetic.h"
#include "lib/dialect/TFTypes.h"

#include <cmath>

using namespace assay;

namespace {

/// Often the type that `x` has, or had before its last op.
DType drawNextType(ProgramBuilder &b, const Node &x, TypeSet types) {
  mlir::Operation *producer = x.value.getDefiningOp();
  mlir::Value origin =
      producer && producer->getNumOperands() && b.choices.percent(60)
          ? producer->getOperand(0)
          : x.value;
  std::optional<DType> earlier = dtypeOf(origin.getType());
  if (earlier && types.contains(*earlier) && b.choices.percent(20))
    return *earlier;
  return b.choices.percent(50) ? b.choices.type(types) : b.drawType(types);
}

void bitcast(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  // A wider element takes up the whole last dimension.
  TypeSet fitting;
  for (DType type : op.types.members())
    if (byteSize(type) <= byteSize(x->dtype()) ||
        (x->rank() &&
         byteSize(type) == byteSize(x->dtype()) * x->shape().back()))
      fitting = fitting | type;
  b.emit(op.name, x, {}, drawNextType(b, *x, fitting));
}

void cast(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(kPlain);
  DType to = drawNextType(b, *x, kPlain);
  b.emit(op.name, x,
         b.attr("Truncate", b.ir.getBoolAttr(b.choices.percent(20))), to);
}

void empty(ProgramBuilder &b, const OpInfo &op) {
  Node *shape = shapeOperand(b, DType::I32);
  DType type = b.drawType(op.types);
  b.emit(op.name, shape,
         b.attr("init", b.ir.getBoolAttr(!b.choices.percent(10))), type);
}

void ensureShape(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  Shape shape(x->shape());
  for (int64_t axis = 0; axis < x->rank(); ++axis)
    if (!x->isFixed(axis) || b.choices.percent(30))
      shape[axis] = mlir::ShapedType::kDynamic;
  mlir::ShapedType expected =
      mlir::RankedTensorType::get(shape, b.ir.getF32Type());
  if (b.choices.percent(10))
    expected = mlir::UnrankedTensorType::get(b.ir.getF32Type());
  b.emit(op.name, x, b.attr("shape", tf_type::ShapeAttr::get(expected)));
}

void fill(ProgramBuilder &b, const OpInfo &op) {
  Node *value = b.operand(op.types, 0, 0);
  b.emit(op.name, {shapeOperand(b, b.choices.type(kIndices)), value});
}

void identityN(ProgramBuilder &b, const OpInfo &op) {
  llvm::SmallVector<Node *> operands;
  for (int64_t count = b.choices.between(1, 3); count--;)
    operands.push_back(b.operand(op.types));
  b.emit(op.name, operands);
}

void oneHot(ProgramBuilder &b, const OpInfo &op) {
  Node *on = b.operand(op.types, 0, 0);
  Node *indices = b.operand(kIndices | DType::U8, 0, 3);
  Node *depth = b.givenInt(DType::I32, drawSize(b.choices));
  Node *off = b.operandOfShape(on->dtype(), {});
  b.emit(op.name, {indices, depth, on, off},
         b.attr("axis", b.ir.getI64IntegerAttr(
                            b.choices.between(-1, indices->rank()))));
}

void range(ProgramBuilder &b, const OpInfo &op) {
  DType type = b.drawType(op.types);
  long double unit = isFloat(type) ? b.choices.oneOf({1.0, 0.5, 0.1, 0.3}) : 1;
  int64_t first = b.choices.between(-4, 4);
  int64_t last = first + b.choices.between(0, b.choices.oneOf({8, 8, 40}));
  // A few steps that cross much of the type overflow any careless count.
  if (b.choices.percent(20)) {
    unit = std::floor(limitsOf(type).highest / 8);
    last = b.choices.between(4, 8);
  }
  unit *= b.choices.oneOf({1, -1});
  long double start =
      b.choices.percent(15)
          ? drawTensor(b.choices, type, {}, Flavor::Wild).number(0)
          : first * unit;
  long double step = b.choices.between(1, 3) * unit,
              limit = start + (last - first) * unit;
  auto number = [&](long double value) {
    return b.given(Tensor::scalar(type, value));
  };
  b.emit(op.name, {number(start), number(limit), number(step)});
}

} // namespace

void assay::addValueRecipes(Recipes &recipes) {
  recipes.add({"Bitcast"}, bitcast, 2);
  recipes.add({"Cast"}, cast, 3);
  recipes.add({"Empty"}, empty);
  recipes.add({"EnsureShape"}, ensureShape);
  recipes.add({"Fill"}, fill);
  recipes.add({"IdentityN"}, identityN);
  recipes.add({"OneHot"}, oneHot);
  recipes.add({"Range"}, range, 2);
  recipes.add({"ToBool"}, [](ProgramBuilder &b, const OpInfo &op) {
    b.emit(op.name, b.operand(op.types));
  });
}
