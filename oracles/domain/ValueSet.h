// The values that one real element may have: over the reals, and in floats
// however they are rounded.

#ifndef ASSAY_ORACLES_DOMAIN_VALUESET_H
#define ASSAY_ORACLES_DOMAIN_VALUESET_H

#include "oracles/domain/Domain.h"

#include <array>
#include <cmath>

namespace assay {

/// An interval of finite numbers, and any of the three values that are not
/// numbers. Zero stands for both its signs. An infinite end means only that the
/// interval has no bound on that side.
struct ValueSet {
  long double low = INFINITY, high = -INFINITY;
  bool nan = false, plusInfinity = false, minusInfinity = false;

  static ValueSet of(long double value);
  static ValueSet anything(DType type);

  bool hasFinite() const { return low <= high; }
  bool isFinite() const { return !nan && !plusInfinity && !minusInfinity; }
  /// The only member, if there is just one.
  std::optional<long double> single() const;
  bool contains(long double value) const { return overlaps(of(value)); }
  bool overlaps(const ValueSet &other) const;
  /// The largest finite magnitude.
  long double magnitude() const {
    return hasFinite() ? std::max(-low, high) : 0;
  }

  /// Extends the interval to `bound`, which may be infinite.
  void reach(long double bound);
  void add(const ValueSet &other);
  /// Moves both ends out by `distance`.
  void widen(long double distance);
  /// Adds all that a kernel may store for these values in `type`: the results
  /// of its error, of rounding, of overflow and of flushing denormals.
  void round(DType type, Tolerance tolerance = {});
};

/// The values of a function on real operands, before rounding.
ValueSet apply(UnaryFn fn, const ValueSet &x);
ValueSet apply(BinaryFn fn, const ValueSet &x, const ValueSet &y);

/// The real and imaginary parts of a complex element.
using ValueBox = std::array<ValueSet, 2>;

/// The values of an approximated function on complex operands, rounded to
/// `type`. Abs gives its value as the real part.
ValueBox apply(UnaryFn fn, const ValueBox &z, DType type);
ValueBox apply(BinaryFn fn, const ValueBox &z, const ValueBox &w, DType type);

} // namespace assay

#endif // ASSAY_ORACLES_DOMAIN_VALUESET_H
