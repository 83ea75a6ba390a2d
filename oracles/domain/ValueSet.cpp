#include "oracles/domain/ValueSet.h"

#include "oracles/domain/ScalarFunctions.h"

#include <cfenv>
#include <cfloat>

using namespace assay;

using Real = long double;

ValueSet ValueSet::of(Real value) {
  ValueSet set;
  if (std::isnan(value))
    set.nan = true;
  else if (std::isinf(value))
    (value > 0 ? set.plusInfinity : set.minusInfinity) = true;
  else
    set.low = set.high = value;
  return set;
}

ValueSet ValueSet::anything(DType type) {
  if (isInexact(type))
    return {-INFINITY, INFINITY, true, true, true};
  return {limitsOf(type).lowest, limitsOf(type).highest};
}

std::optional<Real> ValueSet::single() const {
  if (hasFinite())
    return low == high && isFinite() ? std::optional(low) : std::nullopt;
  if (nan + plusInfinity + minusInfinity != 1)
    return std::nullopt;
  return nan ? NAN : plusInfinity ? INFINITY : -INFINITY;
}

bool ValueSet::overlaps(const ValueSet &other) const {
  return (nan && other.nan) || (plusInfinity && other.plusInfinity) ||
         (minusInfinity && other.minusInfinity) ||
         std::max(low, other.low) <= std::min(high, other.high);
}

void ValueSet::reach(Real bound) {
  low = std::min({low, bound, LDBL_MAX});
  high = std::max({high, bound, -LDBL_MAX});
}

void ValueSet::add(const ValueSet &other) {
  low = std::min(low, other.low);
  high = std::max(high, other.high);
  nan |= other.nan;
  plusInfinity |= other.plusInfinity;
  minusInfinity |= other.minusInfinity;
}

void ValueSet::widen(Real distance) {
  if (!hasFinite())
    return;
  low -= distance;
  high += distance;
}

/// The multiple of the type's spacing at `value` that `toWhole` picks.
static Real toGrid(Real value, const Limits &limits, Real (*toWhole)(Real)) {
  if (value == 0 || std::isinf(value))
    return value;
  Real magnitude = std::max(std::abs(value), limits.smallestNormal);
  Real spacing = std::scalbn(limits.epsilon, std::ilogb(magnitude));
  return toWhole(value / spacing) * spacing;
}

void ValueSet::round(DType type, Tolerance tolerance) {
  if (!hasFinite() || !isInexact(type))
    return;
  const Limits &limits = limitsOf(type);
  auto error = [&](Real value) -> Real {
    if (std::isinf(value))
      return 0;
    // An approximation loses its small terms where they are flushed.
    bool flushes = tolerance.relative != 0 && value != 0 && type != DType::F16;
    return limits.epsilon *
               (tolerance.relative * std::abs(value) + tolerance.absolute) +
           (flushes ? 2 * limits.smallestNormal : 0);
  };
  low = toGrid(low - error(low), limits, floorl);
  high = toGrid(high + error(high), limits, ceill);
  plusInfinity |= high > limits.highest;
  minusInfinity |= low < limits.lowest;
  // An approximation may stop at the largest number instead of overflowing.
  if (tolerance.relative != 0) {
    low = std::min(low, limits.highest);
    high = std::max(high, limits.lowest);
  }
  if (type != DType::F16 && low < limits.smallestNormal &&
      high > -limits.smallestNormal)
    reach(0);
}

namespace {

/// A member of a set at which a function is tried.
struct Sample {
  Real value;
  /// Whether it stands for finite values next to it too.
  bool inInterval;
};

/// Between neighbouring samples every function but the periodic ones is
/// monotonic, so its extremes are among its values at the samples.
llvm::SmallVector<Sample, 8> samplesOf(const ValueSet &set) {
  llvm::SmallVector<Sample, 8> samples;
  if (set.hasFinite()) {
    bool wide = set.low < set.high;
    samples.push_back({set.low, wide});
    if (wide)
      samples.push_back({set.high, true});
    if (set.low <= 0 && 0 <= set.high)
      samples.append({{0.0L, wide}, {-0.0L, wide}});
    for (Real turn : {-1, 1})
      if (set.low < turn && turn < set.high)
        samples.push_back({turn, true});
  }
  if (set.nan)
    samples.push_back({NAN, false});
  if (set.plusInfinity)
    samples.push_back({INFINITY, false});
  if (set.minusInfinity)
    samples.push_back({-INFINITY, false});
  return samples;
}

/// Adds the exact value of `compute()` to `set`, although `long double` rounds.
template <typename Compute>
void addExactly(ValueSet &set, bool inInterval, Compute compute) {
#pragma STDC FENV_ACCESS ON
  std::feclearexcept(FE_ALL_EXCEPT);
  volatile Real stored = compute();
  int raised = std::fetestexcept(FE_INEXACT | FE_OVERFLOW | FE_UNDERFLOW);
  Real value = stored;
  set.add(ValueSet::of(value));
  if (std::isinf(value) && (inInterval || (raised & FE_OVERFLOW))) {
    set.reach(value);
  } else if (std::isfinite(value) && raised) {
    Real error = std::max(std::abs(value) * 4 * LDBL_EPSILON, LDBL_MIN);
    if (value != 0 || std::signbit(value))
      set.reach(value - error);
    if (value != 0 || !std::signbit(value))
      set.reach(value + error);
  }
}

/// Lets a function's result be read as a `Real`, whatever its own type.
template <typename Fn, typename... Args>
Real callAsReal(Fn fn, Args... args) {
  volatile Real opaque[] = {args...};
  if constexpr (sizeof...(Args) == 1)
    return std::real(fn(opaque[0]));
  else
    return std::real(fn(opaque[0], opaque[1]));
}

bool isWide(const ValueSet &set) { return set.low < set.high; }

void addTurningPoints(ValueSet &result, UnaryFn fn, const ValueSet &x) {
  Real width = x.high - x.low;
  if (fn == UnaryFn::Sin || fn == UnaryFn::Cos) {
    // The slope is at most 1.
    result.widen(std::min<Real>(width, 2));
    result.low = width < 2 ? std::max<Real>(result.low, -1) : -1;
    result.high = width < 2 ? std::min<Real>(result.high, 1) : 1;
  } else if (fn == UnaryFn::Tan &&
             (width > 3 || std::tan(x.low) > std::tan(x.high))) {
    result.reach(-INFINITY);
    result.reach(INFINITY);
  }
}

void addJumps(ValueSet &result, BinaryFn fn, const ValueSet &x,
              const ValueSet &y) {
  if (fn == BinaryFn::Eq && x.overlaps(y))
    result.reach(1);
  if (fn == BinaryFn::Eq)
    result.reach(0);
  // The C library divides, and two flushed denormals make 0 / 0.
  if (fn == BinaryFn::Atan2 && x.contains(0) && y.contains(0))
    result.nan = true;
  // A negative base has real powers at whole exponents only.
  if (fn == BinaryFn::Pow && isWide(y) && (x.low <= 0 || x.minusInfinity))
    result = ValueSet::anything(DType::F64);
  if (fn == BinaryFn::Rem) {
    Real quotient = std::trunc(x.low / y.low);
    bool steady = !y.contains(0) && std::abs(quotient) < 0x1p60L;
    for (Real a : {x.low, x.high})
      for (Real b : {y.low, y.high})
        steady &= std::trunc(a / b * (1 + LDBL_EPSILON)) == quotient &&
                  std::trunc(a / b * (1 - LDBL_EPSILON)) == quotient;
    if (!steady && x.hasFinite() && y.hasFinite()) {
      result.reach(x.low < 0 ? -y.magnitude() : 0);
      result.reach(x.high > 0 ? y.magnitude() : 0);
    }
  }
}

} // namespace

ValueSet assay::apply(UnaryFn fn, const ValueSet &x) {
  ValueSet result;
  withFunction<Real>(fn, [&](auto scalar) {
    for (Sample a : samplesOf(x))
      addExactly(result, a.inInterval,
                 [&] { return callAsReal(scalar, a.value); });
  });
  if (isWide(x))
    addTurningPoints(result, fn, x);
  return result;
}

ValueSet assay::apply(BinaryFn fn, const ValueSet &x, const ValueSet &y) {
  ValueSet result;
  auto others = samplesOf(y);
  withFunction<Real>(fn, [&](auto scalar) {
    for (Sample a : samplesOf(x)) {
      for (Sample b : others) {
        // Next to an infinite operand, an infinite result is no overflow.
        bool finite = (a.inInterval || std::isfinite(a.value)) &&
                      (b.inInterval || std::isfinite(b.value));
        addExactly(result, finite && (a.inInterval || b.inInterval),
                   [&] { return callAsReal(scalar, a.value, b.value); });
      }
    }
  });
  if (isWide(x) || isWide(y))
    addJumps(result, fn, x, y);
  return result;
}
