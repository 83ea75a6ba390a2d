// The values of approximated complex functions.
//
// On a small box an analytic function is nearly linear, so the values at the
// corners, with a margin, enclose it. Anywhere else, nothing is claimed.

#include "oracles/domain/Accuracy.h"
#include "oracles/domain/ScalarFunctions.h"
#include "oracles/domain/ValueSet.h"

using namespace assay;

namespace {

using Real = long double;
using Complex = std::complex<Real>;

/// The widest box, relative to its distance from zero and in radians.
constexpr Real kSmallBox = 0.01;

ValueBox anyBox(DType type) {
  return {ValueSet::anything(type), ValueSet::anything(type)};
}
Real magnitude(const ValueBox &z) {
  return std::hypot(z[0].magnitude(), z[1].magnitude());
}
Real width(const ValueBox &z) {
  return std::max(z[0].high - z[0].low, z[1].high - z[1].low);
}

/// The kernels square the parts, which must neither overflow nor vanish.
bool isTame(const ValueBox &z, DType type) {
  const Limits &limits = limitsOf(type);
  Real size = magnitude(z), square = size * size;
  return z[0].isFinite() && z[1].isFinite() && square < limits.highest / 4 &&
         (size == 0 || square * limits.epsilon > limits.smallestNormal) &&
         width(z) <= kSmallBox * std::min<Real>(size, 1);
}

/// Both zeros are corners, since they lie on either side of a branch cut.
llvm::SmallVector<Complex, 4> cornersOf(const ValueBox &z) {
  auto ends = [](const ValueSet &part) {
    llvm::SmallVector<Real, 4> values = {part.low};
    if (part.high != part.low)
      values.push_back(part.high);
    if (part.contains(0))
      values.append({0.0L, -0.0L});
    return values;
  };
  llvm::SmallVector<Complex, 4> corners;
  for (Real real : ends(z[0]))
    for (Real imaginary : ends(z[1]))
      corners.emplace_back(real, imaginary);
  return corners;
}

void addCorner(ValueBox &box, Complex value) {
  box[0].add(ValueSet::of(value.real()));
  box[1].add(ValueSet::of(value.imag()));
}

ValueBox withMargin(ValueBox box, DType type, Tolerance tolerance) {
  if (!box[0].isFinite() || !box[1].isFinite())
    return anyBox(type);
  const Limits &limits = limitsOf(type);
  Real size = magnitude(box), spread = width(box);
  if (spread > 10 * kSmallBox * size || size * size > limits.highest)
    return anyBox(type);
  for (ValueSet &part : box) {
    part.widen(spread + limits.smallestNormal +
               limits.epsilon *
                   (tolerance.relative * size + tolerance.absolute));
    part.round(type);
  }
  return box;
}

} // namespace

ValueBox assay::apply(UnaryFn fn, const ValueBox &z, DType type) {
  // Periodic functions go through exp of either part, and of twice the part.
  bool exponential = fn == UnaryFn::Exp || fn == UnaryFn::Expm1 ||
                     (fn >= UnaryFn::Sin && fn <= UnaryFn::Tanh);
  if (!isTame(z, type) || (exponential && magnitude(z) > 40))
    return anyBox(type);
  ValueBox result;
  withFunction<Complex>(fn, [&](auto scalar) {
    for (Complex corner : cornersOf(z))
      addCorner(result, scalar(corner));
  });
  return withMargin(result, type, toleranceOf(fn, type));
}

ValueBox assay::apply(BinaryFn fn, const ValueBox &z, const ValueBox &w,
                      DType type) {
  // Kernels differ on a quotient by zero, but in none is a part finite.
  if (fn == BinaryFn::Div && w[0].single() == 0 && w[1].single() == 0) {
    ValueSet notFinite = {
        .nan = true, .plusInfinity = true, .minusInfinity = true};
    return {notFinite, notFinite};
  }
  if (!isTame(z, type) || !isTame(w, type))
    return anyBox(type);
  Tolerance tolerance = toleranceOf(fn, type);
  if (fn == BinaryFn::Pow) {
    // The kernel takes exp(w log z), which magnifies the logarithm's error.
    Real gain = magnitude(w) * (std::abs(std::log(magnitude(z))) + 4);
    if (!(gain < 1000) || gain * width(z) > kSmallBox * magnitude(z) ||
        gain * width(w) > kSmallBox)
      return anyBox(type);
    tolerance.relative *= 1 + gain;
  }
  ValueBox result;
  withFunction<Complex>(fn, [&](auto scalar) {
    for (Complex a : cornersOf(z))
      for (Complex b : cornersOf(w))
        addCorner(result, scalar(a, b));
  });
  return withMargin(result, type, tolerance);
}
