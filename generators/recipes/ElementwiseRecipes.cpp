// Recipes for unary and broadcasting ops.

#include "generators/Kinship.h"

using namespace assay;
using mlir::NamedAttribute;

namespace {

using Attrs = llvm::SmallVector<NamedAttribute, 1>;

void unary(ProgramBuilder &b, const OpInfo &op) {
  b.emit(op.name, b.operand(op.types));
}

void emitEitherWay(ProgramBuilder &b, const OpInfo &op, Node *x, Node *y,
                   const Attrs &attrs = {}) {
  if (b.choices.percent(50))
    std::swap(x, y);
  b.emit(op.name, {x, y}, attrs);
}

/// Folders go wrong on mixed signs and on a type's extremes, which the
/// constants of rules seldom have.
void binaryOfConstants(ProgramBuilder &b, const OpInfo &op) {
  DType type = b.choices.type(op.types);
  Shape shape = drawShape(b.choices, 1, 2);
  Flavor flavor = b.choices.oneOf({Flavor::Tame, Flavor::Special});
  auto constant = [&] {
    return b.constant(drawTensor(b.choices, type, shape, flavor));
  };
  b.emit(op.name, {constant(), constant()});
}

void binary(ProgramBuilder &b, const OpInfo &op) {
  if (!b.style.relation && b.choices.percent(b.style.constantOperand / 5))
    return binaryOfConstants(b, op);
  Node *x = b.operand(op.types);
  emitEitherWay(b, op, x, b.partner(x, x->dtype(), landmarksOf(op.name)));
}

Attrs maybeFloatAttr(ProgramBuilder &b, llvm::StringRef name) {
  if (!b.choices.percent(70))
    return {};
  return {b.attr(name, b.ir.getF32FloatAttr(
                           b.choices.oneOf({1.0F, 0.0F, 0.25F, -1.0F, 2.0F})))};
}

void leakyRelu(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  b.emit(op.name, x, maybeFloatAttr(b, "alpha"));
}

void equality(ProgramBuilder &b, const OpInfo &op) {
  if (!b.choices.percent(35))
    return binary(b, op);
  Node *x = b.operand(op.types);
  Node *y =
      b.choices.percent(50) ? b.operand(x->dtype()) : b.partner(x, x->dtype());
  emitEitherWay(b, op, x, y,
                {b.attr("incompatible_shape_error",
                        b.ir.getBoolAttr(b.choices.percent(20)))});
}

void sameShapePair(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  Node *y = b.operand(x->dtype(), x->shapes());
  emitEitherWay(b, op, x, y,
                op.name == "ApproximateEqual" ? maybeFloatAttr(b, "tolerance")
                                              : Attrs());
}

void addN(ProgramBuilder &b, const OpInfo &op) {
  llvm::SmallVector<Node *> terms = {b.operand(op.types)};
  for (int64_t more = b.choices.between(0, 3); more--;)
    terms.push_back(b.operand(terms[0]->dtype(), terms[0]->shapes()));
  b.choices.shuffle(terms);
  b.emit(op.name, terms);
}

void clipByValue(ProgramBuilder &b, const OpInfo &op) {
  Node *x = b.operand(op.types);
  auto bound = [&] {
    return b.choices.percent(35) ? b.operand(x->dtype(), x->shapes())
                                 : b.operandOfShape(x->dtype(), {});
  };
  b.emit(op.name, {x, bound(), bound()});
}

/// A computed truth value is worth more as the condition than as a choice.
/// Without one, a condition is now and then negated, as a branch's is.
Node *takeCondition(ProgramBuilder &b) {
  if (b.focus && b.focus->dtype() == DType::Bool && b.choices.percent(80))
    return std::exchange(b.focus, nullptr);
  if (!b.choices.percent(15))
    return nullptr;
  auto negated = b.emit("LogicalNot", b.operand(DType::Bool));
  return negated.empty() ? nullptr : negated.front();
}

void selectRows(ProgramBuilder &b, const OpInfo &op) {
  if (Node *condition = takeCondition(b)) {
    DType type = b.drawType(op.types);
    b.emit(op.name, {condition, b.operand(type, condition->shapes()),
                     b.operand(type, condition->shapes())});
    return;
  }
  Node *x = b.operand(op.types);
  Lanes<Shape> shapes = x->shapes();
  size_t rank =
      b.choices.oneOf<int64_t>({x->rank(), 0, std::min<int64_t>(x->rank(), 1)});
  for (Shape &shape : shapes)
    shape.resize(rank);
  b.emit(op.name, {b.operand(DType::Bool, shapes), x,
                   b.operand(x->dtype(), x->shapes())});
}

void selectBroadcasting(ProgramBuilder &b, const OpInfo &op) {
  Node *condition = takeCondition(b);
  Node *x = condition ? b.partner(condition, b.drawType(op.types))
                      : b.operand(op.types);
  b.emit(op.name, {condition ? condition : b.partner(x, DType::Bool), x,
                   b.partner(x, x->dtype())});
}

} // namespace

void assay::addElementwiseRecipes(Recipes &recipes) {
  // These have the most rules and folders.
  constexpr llvm::StringLiteral kBasic[] = {"AddV2",   "Sub",     "Mul",
                                            "RealDiv", "Maximum", "Minimum"};
  for (const OpInfo &op : OpRegistry::get().all())
    if (op.form != OpInfo::Form::Other)
      recipes.add({op.name}, op.form == OpInfo::Form::Unary ? unary : binary,
                  llvm::is_contained(kBasic, op.name) ? 3 : 1);
  recipes.add({"LeakyRelu"}, leakyRelu);
  recipes.add({"Equal", "NotEqual"}, equality);
  recipes.add({"ApproximateEqual", "ReluGrad"}, sameShapePair);
  recipes.add({"AddN"}, addN);
  recipes.add({"ClipByValue"}, clipByValue);
  recipes.add({"Select"}, selectRows);
  recipes.add({"SelectV2"}, selectBroadcasting);
  recipes.add({"Softmax", "LogSoftmax"},
              [](ProgramBuilder &b, const OpInfo &op) {
                b.emit(op.name, b.operand(op.types, 1));
              });
}
