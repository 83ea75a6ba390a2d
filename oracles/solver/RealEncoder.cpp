// Floats without rounding, overflow or underflow. NaN, the infinities and the
// sign of zero stay, so that a rewrite which mishandles them is not excused.

#include "oracles/solver/Encoder.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace assay;
using namespace assay::proof;
using enum TermNode::Kind;

namespace {

Formula operator+(Formula x, Formula y) {
  return x.joined(ASSAY_Z3(mk_add), y);
}
Formula operator*(Formula x, Formula y) {
  return x.joined(ASSAY_Z3(mk_mul), y);
}
Formula operator-(Formula x) { return x.with(ASSAY_Z3(mk_unary_minus)); }
Formula less(Formula x, Formula y) { return x.with(ASSAY_Z3(mk_lt), y); }

/// A value is NaN, or else infinite, or else the real number `main`. Unless it
/// is NaN, `negative` is its sign.
class RealEncoder final : public Encoder {
public:
  RealEncoder(Z3_context context, const Query &query)
      : Encoder(context, query), reals(ASSAY_Z3(mk_real_sort)(context)),
        zero(number(0).main) {}

private:
  Value freshFloat(DType type, Formula &bits) override;
  Value floatStep(const Step &step) override;
  Formula agree(const Value &x, const Value &y) override {
    return (x.nan & y.nan) | equal(x, y);
  }
  Formula identical(const Value &x, const Value &y) override {
    if (!x.nan.ast)
      return same(x.main, y.main);
    return (x.nan & y.nan) | (equal(x, y) & same(x.negative, y.negative));
  }

  Value number(long double value) const;
  static Formula isFinite(const Value &x) { return !(x.nan | x.infinite); }
  Formula isZero(const Value &x) const {
    return isFinite(x) & same(x.main, zero);
  }
  Formula isPositive(const Value &x) const {
    return isFinite(x) & less(zero, x.main);
  }
  static Formula equal(const Value &x, const Value &y);
  static Formula below(const Value &x, const Value &y);
  static Value negated(const Value &x) {
    return {-x.main, x.nan, x.infinite, !x.negative};
  }
  Value sum(const Value &x, const Value &y) const;
  Value product(const Value &x, const Value &y) const;
  Value reciprocal(const Value &x);
  Value squareRoot(const Value &x);
  Value extreme(bool smallest, const Value &x, const Value &y) const;
  /// The logarithm of a positive real number.
  Formula logOf(Formula x);
  /// The same of a step, with what its form says of that.
  Formula logOf(unsigned position, unsigned depth);
  Value unary(const Step &step);
  Value binary(const Step &step);

  Z3_sort reals;
  Formula zero;
  /// Numbers and their logarithms.
  std::vector<std::pair<Formula, Formula>> logarithms;
};

Encoder::Value RealEncoder::number(long double value) const {
  int exponent = 0;
  long double fraction =
      std::isfinite(value) ? std::frexp(std::abs(value), &exponent) : 0;
  exponent -= 64;
  unsigned width = 66 + std::abs(exponent);
  llvm::APInt top(width, uint64_t(std::ldexp(fraction, 64))), bottom(width, 1);
  (exponent < 0 ? bottom : top) <<= std::abs(exponent);
  std::string text = (value < 0 ? "-" : "") + toString(top, 10, false) + "/" +
                     toString(bottom, 10, false);
  return {{context, ASSAY_Z3(mk_numeral)(context, text.c_str(), reals)},
          truth(std::isnan(value)),
          truth(std::isinf(value)),
          truth(std::signbit(value))};
}

Encoder::Value RealEncoder::freshFloat(DType, Formula &) {
  auto flag = [&] { return freshOf(ASSAY_Z3(mk_bool_sort)(context)); };
  Value x = {freshOf(reals), flag(), flag(), flag()};
  premises.push_back(ite(x.negative, !less(zero, x.main), !less(x.main, zero)));
  return x;
}

Formula RealEncoder::equal(const Value &x, const Value &y) {
  return !(x.nan | y.nan | (x.infinite ^ y.infinite)) &
         ite(x.infinite, same(x.negative, y.negative), same(x.main, y.main));
}

Formula RealEncoder::below(const Value &x, const Value &y) {
  return !(x.nan | y.nan) &
         ite(x.infinite, x.negative & !(y.infinite & y.negative),
             ite(y.infinite, !y.negative, less(x.main, y.main)));
}

Encoder::Value RealEncoder::sum(const Value &x, const Value &y) const {
  Formula total = x.main + y.main;
  return {total,
          x.nan | y.nan | (x.infinite & y.infinite & (x.negative ^ y.negative)),
          x.infinite | y.infinite,
          ite(x.infinite, x.negative,
              ite(y.infinite, y.negative,
                  less(total, zero) | (x.negative & y.negative)))};
}

Encoder::Value RealEncoder::product(const Value &x, const Value &y) const {
  return {x.main * y.main,
          x.nan | y.nan | (x.infinite & isZero(y)) | (y.infinite & isZero(x)),
          x.infinite | y.infinite, x.negative ^ y.negative};
}

Encoder::Value RealEncoder::reciprocal(const Value &x) {
  Formula inverse = freshOf(reals);
  premises.push_back(ite(x.infinite | same(x.main, zero), same(inverse, zero),
                         same(inverse * x.main, number(1).main)));
  return {inverse, x.nan, isZero(x), x.negative};
}

Encoder::Value RealEncoder::squareRoot(const Value &x) {
  Formula root = freshOf(reals);
  premises.push_back(ite(less(zero, x.main),
                         less(zero, root) & same(root * root, x.main),
                         same(root, zero)));
  return {root, x.nan | (x.negative & !isZero(x)), x.infinite, x.negative};
}

Encoder::Value RealEncoder::extreme(bool smallest, const Value &x,
                                    const Value &y) const {
  Formula second = smallest ? below(y, x) : below(x, y);
  return {ite(second, y.main, x.main), x.nan | y.nan,
          ite(second, y.infinite, x.infinite),
          ite(second, y.negative, x.negative)};
}

Formula RealEncoder::logOf(Formula x) {
  for (auto [number, log] : logarithms)
    if (number.ast == x.ast)
      return log;
  Formula result = freshOf(reals);
  if (logarithms.empty())
    logarithms.emplace_back(number(1).main, zero);
  // It rises strictly.
  for (auto [other, log] : logarithms)
    premises.push_back(implies(less(zero, x) & less(zero, other),
                               same(less(x, other), less(result, log)) &
                                   same(less(other, x), less(log, result))));
  logarithms.emplace_back(x, result);
  return result;
}

Formula RealEncoder::logOf(unsigned position, unsigned depth) {
  const Step &step = query.steps[position];
  Formula log = logOf(values[position].main);
  bool twoFactors = step.is(BinaryFn::Mul) || step.is(BinaryFn::Div);
  if (depth == 0 ||
      !(twoFactors || step.is(UnaryFn::Reciprocal) || step.is(UnaryFn::Sqrt)))
    return log;
  Formula first = logOf(step.inputs[0], depth - 1);
  Formula defined = isPositive(input(step, 0));
  if (twoFactors) {
    Formula second = logOf(step.inputs[1], depth - 1);
    premises.push_back(implies(
        defined & isPositive(input(step, 1)),
        same(log, first + (step.is(BinaryFn::Mul) ? second : -second))));
  } else {
    premises.push_back(implies(defined, step.is(UnaryFn::Sqrt)
                                            ? same(log + log, first)
                                            : same(log, -first)));
  }
  return log;
}

Encoder::Value RealEncoder::unary(const Step &step) {
  constexpr unsigned kFactorDepth = 3;
  const Value &x = input(step, 0);
  switch (UnaryFn(step.payload)) {
  case UnaryFn::Neg:
    return negated(x);
  case UnaryFn::Abs:
    return {ite(x.negative, -x.main, x.main), x.nan, x.infinite, truth(false)};
  case UnaryFn::IsNan:
    return {x.nan};
  case UnaryFn::Sqrt:
    return squareRoot(x);
  case UnaryFn::Rsqrt:
    return reciprocal(squareRoot(x));
  case UnaryFn::Reciprocal:
    return reciprocal(x);
  case UnaryFn::Exp: {
    Formula power = freshOf(reals);
    premises.push_back(ite(x.infinite, same(power, zero),
                           less(zero, power) & same(logOf(power), x.main)));
    return {power, x.nan, x.infinite & !x.negative, truth(false)};
  }
  case UnaryFn::Log: {
    Formula log = logOf(step.inputs[0], kFactorDepth);
    return {log, x.nan | (x.negative & !isZero(x)), x.infinite | isZero(x),
            isZero(x) | (isFinite(x) & less(log, zero))};
  }
  default:
    return uninterpreted(step);
  }
}

Encoder::Value RealEncoder::binary(const Step &step) {
  using enum BinaryFn;
  const Value &x = input(step, 0), &y = input(step, 1);
  switch (BinaryFn(step.payload)) {
  case Add:
    return sum(x, y);
  case Sub:
    return sum(x, negated(y));
  case Mul:
    return product(x, y);
  case Div:
    return product(x, reciprocal(y));
  case Min:
  case Max:
    return extreme(step.is(Min), x, y);
  case Eq:
    return {equal(x, y)};
  case Lt:
    return {below(x, y)};
  case Le:
    return {below(x, y) | equal(x, y)};
  default:
    return uninterpreted(step);
  }
}

Encoder::Value RealEncoder::floatStep(const Step &step) {
  if (step.kind == Constant)
    return number(tensorOfBits(step.type, step.payload).number(0));
  if (step.kind == Unary)
    return unary(step);
  if (step.kind == Binary)
    return binary(step);
  if (step.kind == Convert && isFloat(step.type) && isFloat(inputType(step)))
    return input(step, 0);
  return uninterpreted(step);
}

} // namespace

std::unique_ptr<Encoder> proof::makeRealEncoder(Z3_context context,
                                                const Query &query) {
  return std::make_unique<RealEncoder>(context, query);
}
