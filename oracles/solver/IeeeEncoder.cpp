// Floats as the kernels compute them. Arithmetic and comparisons read and write
// denormals as zero, except in float16, whose denormals are normal in the
// float32 that computes them.

#include "oracles/solver/Encoder.h"

#include <cmath>

using namespace assay;
using namespace assay::proof;
using enum TermNode::Kind;

namespace {

class IeeeEncoder final : public Encoder {
public:
  IeeeEncoder(Z3_context context, const Query &query, bool ignoreZeroSign)
      : Encoder(context, query), ignoreZeroSign(ignoreZeroSign),
        nearest(ASSAY_Z3(mk_fpa_rne)(context)) {}

private:
  Value freshFloat(DType type, Formula &bits) override {
    return {fromBits(Encoder::freshFloat(type, bits).main, type)};
  }
  Value floatStep(const Step &step) override;
  Formula agree(const Value &x, const Value &y) override {
    Formula exact = same(x.main, y.main);
    return ignoreZeroSign ? exact | x.main.with(ASSAY_Z3(mk_fpa_eq), y.main)
                          : exact;
  }

  Z3_sort sortOf(DType type, unsigned moreExponentBits = 0) const;
  Formula fromBits(Formula bits, DType type) const {
    return bits.with(ASSAY_Z3(mk_fpa_to_fp_bv), sortOf(type));
  }
  Formula number(DType type, double value) const {
    return {context,
            ASSAY_Z3(mk_fpa_numeral_double)(context, value, sortOf(type))};
  }
  Formula rounded(Formula x, Z3_sort sort) const {
    return {context, ASSAY_Z3(mk_fpa_to_fp_float)(context, nearest, x, sort)};
  }
  Formula zeroLike(Formula x, DType type) const {
    return ite(x.with(ASSAY_Z3(mk_fpa_is_negative)), number(type, -0.0),
               number(type, 0));
  }
  Formula flushed(Formula x, DType type) const;
  Formula narrowed(Formula wide, DType type) const;
  Formula arithmetic(BinaryFn fn, Formula x, Formula y, DType type) const;
  Formula extreme(const Step &step);
  Formula whole(const Step &step, Z3_ast direction);
  Formula approximated(const Step &step);
  Formula unary(const Step &step);
  Formula binary(const Step &step);
  Formula convert(const Step &step);

  bool ignoreZeroSign;
  Z3_ast nearest;
  /// Whether the kernel of each rounding function flushes its operand.
  llvm::SmallDenseMap<uint64_t, Formula> flushesBeforeRounding;
};

Formula isNan(Formula x) { return x.with(ASSAY_Z3(mk_fpa_is_nan)); }
Formula less(Formula x, Formula y) { return x.with(ASSAY_Z3(mk_fpa_lt), y); }

Z3_sort IeeeEncoder::sortOf(DType type, unsigned moreExponentBits) const {
  unsigned digits = 1 - std::ilogb(limitsOf(type).epsilon);
  return ASSAY_Z3(mk_fpa_sort)(
      context, widthOf(type) - digits + moreExponentBits, digits);
}

Formula IeeeEncoder::flushed(Formula x, DType type) const {
  return type == DType::F16
             ? x
             : ite(x.with(ASSAY_Z3(mk_fpa_is_subnormal)), zeroLike(x, type), x);
}

/// The processor flushes what is tiny once rounded as if the exponent had no
/// bound. `wide` has been rounded so.
Formula IeeeEncoder::narrowed(Formula wide, DType type) const {
  Formula smallest =
      rounded(number(type, limitsOf(type).smallestNormal), sortOf(type, 1));
  return ite(less(wide.with(ASSAY_Z3(mk_fpa_abs)), smallest),
             zeroLike(wide, type), rounded(wide, sortOf(type)));
}

Formula IeeeEncoder::arithmetic(BinaryFn fn, Formula x, Formula y,
                                DType type) const {
  auto operation = fn == BinaryFn::Add   ? ASSAY_Z3(mk_fpa_add)
                   : fn == BinaryFn::Sub ? ASSAY_Z3(mk_fpa_sub)
                   : fn == BinaryFn::Mul ? ASSAY_Z3(mk_fpa_mul)
                                         : ASSAY_Z3(mk_fpa_div);
  // A tiny sum is exact. Rounding to float32 first changes no other half.
  if (fn == BinaryFn::Add || fn == BinaryFn::Sub || type == DType::F16)
    return flushed({context, operation(context, nearest, x, y)}, type);
  DType computed = type == DType::BF16 ? DType::F32 : type;
  Z3_sort wide = sortOf(computed, 1);
  Formula result =
      narrowed({context, operation(context, nearest, rounded(x, wide),
                                   rounded(y, wide))},
               computed);
  return type == computed ? result : rounded(result, sortOf(type));
}

/// The site says which of two equal operands is picked, and whether it is then
/// flushed.
Formula IeeeEncoder::extreme(const Step &step) {
  auto siteSays = [&](uint64_t flag) {
    if (step.inputs.size() < 3)
      return freshOf(ASSAY_Z3(mk_bool_sort)(context));
    Formula mask = bitVector(DType::U8, flag);
    return same(input(step, 2).main.with(ASSAY_Z3(mk_bvand), mask), mask);
  };
  Formula x = input(step, 0).main, y = input(step, 1).main;
  Formula a = flushed(x, step.type), b = flushed(y, step.type);
  if (step.is(BinaryFn::Min))
    std::swap(a, b);
  Formula picksSecond =
      isNan(y) | less(a, b) | (a.with(ASSAY_Z3(mk_fpa_eq), b) & siteSays(1));
  Formula picked = ite(picksSecond, y, x);
  return ite(siteSays(2), flushed(picked, step.type), picked);
}

Formula IeeeEncoder::whole(const Step &step, Z3_ast direction) {
  Formula &flushes = flushesBeforeRounding[step.payload];
  if (!flushes.ast)
    flushes = freshOf(ASSAY_Z3(mk_bool_sort)(context));
  Formula x = input(step, 0).main;
  x = ite(flushes, flushed(x, step.type), x);
  // Z3 cannot round a bfloat16 to a whole number.
  bool widen = step.type == DType::BF16;
  Formula result = {context, ASSAY_Z3(mk_fpa_round_to_integral)(
                                 context, direction,
                                 widen ? rounded(x, sortOf(DType::F32)) : x)};
  return widen ? rounded(result, sortOf(step.type)) : result;
}

/// No more is assumed than every implementation gives.
Formula IeeeEncoder::approximated(const Step &step) {
  Formula result = uninterpreted(step).main;
  if (step.is(UnaryFn::Sqrt) || step.is(UnaryFn::Reciprocal) ||
      step.is(UnaryFn::Exp) || step.is(UnaryFn::Log))
    premises.push_back(implies(isNan(input(step, 0).main), isNan(result)));
  if (step.is(UnaryFn::Sqrt) || step.is(UnaryFn::Exp))
    premises.push_back(!less(result, number(step.type, 0)));
  return result;
}

Formula IeeeEncoder::unary(const Step &step) {
  Formula x = input(step, 0).main;
  switch (UnaryFn(step.payload)) {
  case UnaryFn::Neg:
    return x.with(ASSAY_Z3(mk_fpa_neg));
  case UnaryFn::Abs:
    return x.with(ASSAY_Z3(mk_fpa_abs));
  case UnaryFn::IsNan:
    return isNan(x);
  case UnaryFn::Floor:
    return whole(step, ASSAY_Z3(mk_fpa_rtn)(context));
  case UnaryFn::Ceil:
    return whole(step, ASSAY_Z3(mk_fpa_rtp)(context));
  case UnaryFn::Rint:
    return whole(step, nearest);
  case UnaryFn::Trunc:
    return whole(step, ASSAY_Z3(mk_fpa_rtz)(context));
  default:
    return approximated(step);
  }
}

Formula IeeeEncoder::binary(const Step &step) {
  using enum BinaryFn;
  DType type = inputType(step);
  Formula x = flushed(input(step, 0).main, type),
          y = flushed(input(step, 1).main, type);
  switch (BinaryFn(step.payload)) {
  case Add:
  case Sub:
  case Mul:
  case Div:
    return arithmetic(BinaryFn(step.payload), x, y, type);
  case Min:
  case Max:
    return extreme(step);
  case Eq:
    return x.with(ASSAY_Z3(mk_fpa_eq), y);
  case Lt:
    return less(x, y);
  case Le:
    return x.with(ASSAY_Z3(mk_fpa_leq), y);
  default:
    return approximated(step);
  }
}

/// Halves are converted by way of float32.
Formula IeeeEncoder::convert(const Step &step) {
  DType from = inputType(step), to = step.type;
  DType via = kHalves.contains(to) ? DType::F32 : to;
  Formula x = input(step, 0).main;
  if (isInteger(to)) {
    auto toInteger =
        isSigned(to) ? ASSAY_Z3(mk_fpa_to_sbv) : ASSAY_Z3(mk_fpa_to_ubv);
    return {context,
            toInteger(context, ASSAY_Z3(mk_fpa_rtz)(context), x, widthOf(to))};
  }
  if (isInteger(from)) {
    auto toFloat = isSigned(from) ? ASSAY_Z3(mk_fpa_to_fp_signed)
                                  : ASSAY_Z3(mk_fpa_to_fp_unsigned);
    x = {context, toFloat(context, nearest, x, sortOf(via))};
  } else if (from == DType::F64) {
    x = narrowed(rounded(x, sortOf(via, 1)), via);
  } else if (to == DType::F64) {
    x = flushed(x, from);
  }
  return rounded(x, sortOf(to));
}

Encoder::Value IeeeEncoder::floatStep(const Step &step) {
  switch (step.kind) {
  case Constant:
    return {fromBits(bitVector(step.type, step.payload), step.type)};
  case Unary:
    return {unary(step)};
  case Binary:
    return {binary(step)};
  case Convert:
    return {convert(step)};
  default:
    if (isFloat(step.type))
      return {fromBits(input(step, 0).main, step.type)};
    // Any bits that give the float back, which for a NaN are many.
    Formula bits = uninterpreted(step).main;
    premises.push_back(
        same(fromBits(bits, inputType(step)), input(step, 0).main));
    return {bits};
  }
}

} // namespace

std::unique_ptr<Encoder> proof::makeIeeeEncoder(Z3_context context,
                                                const Query &query,
                                                bool ignoreZeroSign) {
  return std::make_unique<IeeeEncoder>(context, query, ignoreZeroSign);
}
