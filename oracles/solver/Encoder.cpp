#include "oracles/solver/Encoder.h"

using namespace assay;
using namespace assay::proof;
using enum TermNode::Kind;

Formula Encoder::truth(bool value) const {
  return {context, (value ? ASSAY_Z3(mk_true) : ASSAY_Z3(mk_false))(context)};
}

Formula Encoder::bitVector(DType type, uint64_t bits) const {
  return {context,
          ASSAY_Z3(mk_unsigned_int64)(
              context, bits, ASSAY_Z3(mk_bv_sort)(context, widthOf(type)))};
}

Formula Encoder::freshOf(Z3_sort sort) const {
  return {context, ASSAY_Z3(mk_fresh_const)(context, "v", sort)};
}

Encoder::Value Encoder::freshFloat(DType type, Formula &bits) {
  bits = freshOf(ASSAY_Z3(mk_bv_sort)(context, widthOf(type)));
  return {bits};
}

Encoder::Value Encoder::fresh(DType type, Formula &bits) {
  if (isFloat(type))
    return freshFloat(type, bits);
  if (type != DType::Bool)
    return Encoder::freshFloat(type, bits);
  bits = freshOf(ASSAY_Z3(mk_bool_sort)(context));
  return {bits};
}

Encoder::Value Encoder::floatStep(const Step &step) {
  return step.kind == Constant ? Value{bitVector(step.type, step.payload)}
                               : uninterpreted(step);
}

Encoder::Value Encoder::uninterpreted(const Step &step) {
  Formula bits;
  Value result = fresh(step.type, bits);
  auto haveOneType = [&](unsigned a, unsigned b) {
    return query.steps[a].type == query.steps[b].type;
  };
  auto allIdentical = [&](auto &&left, auto &&right) {
    Formula all = truth(true);
    for (auto [a, b] : llvm::zip_equal(left, right))
      if (a != b)
        all = all & identical(values[a], values[b]);
    return all;
  };
  for (const auto &[other, value] : applications) {
    if (TermNode(*other) != TermNode(step) ||
        !llvm::equal(other->inputs, step.inputs, haveOneType))
      continue;
    Formula alike = allIdentical(other->inputs, step.inputs);
    if (step.is(BinaryFn::Add) || step.is(BinaryFn::Mul) ||
        step.is(BinaryFn::Eq))
      alike = alike | allIdentical(other->inputs, llvm::reverse(step.inputs));
    premises.push_back(implies(alike, identical(value, result)));
  }
  applications.emplace_back(&step, result);
  return result;
}

Formula Encoder::booleanStep(const Step &step) {
  using enum BinaryFn;
  Formula x = input(step, 0).main;
  if (step.is(UnaryFn::Not))
    return !x;
  if (step.kind != Binary)
    return {};
  Formula y = input(step, 1).main;
  switch (BinaryFn(step.payload)) {
  case And:
  case Min:
    return x & y;
  case Or:
  case Max:
    return x | y;
  case Xor:
    return x ^ y;
  case Eq:
    return same(x, y);
  case Lt:
    return y & !x;
  case Le:
    return implies(x, y);
  default:
    return {};
  }
}

Formula Encoder::integerBinary(const Step &step) {
  using enum BinaryFn;
  DType type = inputType(step);
  Formula x = input(step, 0).main, y = input(step, 1).main;
  Formula zero = bitVector(type, 0);
  auto bySign = [&](auto ifSigned, auto ifUnsigned, Formula right) {
    return x.with(isSigned(type) ? ifSigned : ifUnsigned, right);
  };
  auto less = [&] { return bySign(ASSAY_Z3(mk_bvslt), ASSAY_Z3(mk_bvult), y); };
  switch (BinaryFn(step.payload)) {
  case Add:
    return x.with(ASSAY_Z3(mk_bvadd), y);
  case Sub:
    return x.with(ASSAY_Z3(mk_bvsub), y);
  case Mul:
    return x.with(ASSAY_Z3(mk_bvmul), y);
  case Div:
    return ite(same(y, zero), zero,
               bySign(ASSAY_Z3(mk_bvsdiv), ASSAY_Z3(mk_bvudiv), y));
  case Rem:
    return ite(same(y, zero), zero,
               bySign(ASSAY_Z3(mk_bvsrem), ASSAY_Z3(mk_bvurem), y));
  case Min:
    return ite(less(), x, y);
  case Max:
    return ite(less(), y, x);
  case And:
    return x.with(ASSAY_Z3(mk_bvand), y);
  case Or:
    return x.with(ASSAY_Z3(mk_bvor), y);
  case Xor:
    return x.with(ASSAY_Z3(mk_bvxor), y);
  case Shl:
    return x.with(ASSAY_Z3(mk_bvshl), y);
  case Shr:
    return bySign(ASSAY_Z3(mk_bvashr), ASSAY_Z3(mk_bvlshr), y);
  case Eq:
    return same(x, y);
  case Lt:
    return less();
  case Le:
    return bySign(ASSAY_Z3(mk_bvsle), ASSAY_Z3(mk_bvule), y);
  case Pow: {
    const Step &exponent = query.steps[step.inputs[1]];
    if (exponent.kind != Constant)
      return {};
    Formula power = bitVector(type, 1);
    for (uint64_t rest = exponent.payload; rest; rest >>= 1) {
      if (rest & 1)
        power = power.with(ASSAY_Z3(mk_bvmul), x);
      x = x.with(ASSAY_Z3(mk_bvmul), x);
    }
    return power;
  }
  default:
    return {};
  }
}

Formula Encoder::integerStep(const Step &step) {
  DType from = inputType(step);
  Formula x = input(step, 0).main;
  if (step.kind == Binary)
    return integerBinary(step);
  if (step.kind == Convert) {
    unsigned have = widthOf(from), want = widthOf(step.type);
    if (want <= have)
      return {context, ASSAY_Z3(mk_extract)(context, want - 1, 0, x)};
    auto extend =
        isSigned(from) ? ASSAY_Z3(mk_sign_ext) : ASSAY_Z3(mk_zero_ext);
    return {context, extend(context, want - have, x)};
  }
  if (step.is(UnaryFn::Not))
    return x.with(ASSAY_Z3(mk_bvnot));
  if (step.is(UnaryFn::Neg))
    return x.with(ASSAY_Z3(mk_bvneg));
  if (!step.is(UnaryFn::Abs))
    return {};
  return isSigned(from) ? ite(x.with(ASSAY_Z3(mk_bvslt), bitVector(from, 0)),
                              x.with(ASSAY_Z3(mk_bvneg)), x)
                        : x;
}

Encoder::Value Encoder::encode(const Step &step) {
  if (step.kind == Unknown)
    return fresh(step.type, variables.emplace_back());
  if (step.kind == Apply || step.kind == Approximation)
    return uninterpreted(step);
  if (step.kind == Select) {
    Value chosen;
    for (Formula Value::*field :
         {&Value::main, &Value::nan, &Value::infinite, &Value::negative})
      if ((input(step, 1).*field).ast)
        chosen.*field = ite(input(step, 0).main, input(step, 1).*field,
                            input(step, 2).*field);
    return chosen;
  }
  if (isFloat(step.type) || (step.kind != Constant && isFloat(inputType(step))))
    return floatStep(step);
  if (step.kind == Constant)
    return {step.type == DType::Bool ? truth(step.payload)
                                     : bitVector(step.type, step.payload)};
  Formula exact =
      inputType(step) == DType::Bool ? booleanStep(step) : integerStep(step);
  return exact.ast ? Value{exact} : uninterpreted(step);
}

Formula Encoder::encode() {
  for (const Step &step : query.steps)
    values.push_back(encode(step));
  for (unsigned assumption : query.assumptions)
    premises.push_back(values[assumption].main);
  Formula all = truth(true);
  for (auto [a, b] : query.goals)
    all = all &
          (isFloat(query.steps[a].type) ? agree(values[a], values[b])
                                        : same(values[a].main, values[b].main));
  return all;
}
