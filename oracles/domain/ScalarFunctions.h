// What each elementwise primitive does to one number.
//
// Each visitor calls `visit` with the function as a lambda, so that the choice
// of function is made once for a tensor and not once for an element.

#ifndef ASSAY_ORACLES_DOMAIN_SCALARFUNCTIONS_H
#define ASSAY_ORACLES_DOMAIN_SCALARFUNCTIONS_H

#include "oracles/domain/Domain.h"

#include <cmath>
#include <complex>

namespace assay {

#define ASSAY_UNARY(NAME, VALUE)                                               \
  if (fn == UnaryFn::NAME)                                                     \
    return visit([](T x) { return VALUE; });
#define ASSAY_BINARY(NAME, VALUE)                                              \
  if (fn == BinaryFn::NAME)                                                    \
    return visit([](T x, T y) { return VALUE; });

template <typename T>
std::complex<T> complexExpm1(std::complex<T> z) {
  T halfSine = std::sin(z.imag() / 2);
  return {std::expm1(z.real()) * std::cos(z.imag()) - 2 * halfSine * halfSine,
          std::exp(z.real()) * std::sin(z.imag())};
}

template <typename T>
T integerPower(T base, T exponent) {
  using Bits = std::make_unsigned_t<T>;
  uint64_t power = 1, square = Bits(base);
  for (uint64_t rest = Bits(exponent); rest; rest >>= 1, square *= square)
    if (rest & 1)
      power *= square;
  return T(power);
}

template <typename T, typename Visitor>
decltype(auto) withFunction(UnaryFn fn, Visitor &&visit) {
  if constexpr (std::is_same_v<T, bool>) {
    ASSAY_UNARY(Not, !x)
  } else if constexpr (std::is_integral_v<T>) {
    ASSAY_UNARY(Not, T(~x))
    ASSAY_UNARY(Neg, T(-uint64_t(x)))
    ASSAY_UNARY(Abs, x > 0 || std::is_unsigned_v<T> ? x : T(-uint64_t(x)))
  } else {
    if constexpr (std::is_floating_point_v<T>) {
      ASSAY_UNARY(Floor, std::floor(x))
      ASSAY_UNARY(Ceil, std::ceil(x))
      ASSAY_UNARY(Rint, std::rint(x))
      ASSAY_UNARY(Trunc, std::trunc(x))
      ASSAY_UNARY(IsNan, std::isnan(x))
      ASSAY_UNARY(Expm1, std::expm1(x))
      ASSAY_UNARY(Log1p, std::log1p(x))
      ASSAY_UNARY(Erf, std::erf(x))
      ASSAY_UNARY(Erfc, std::erfc(x))
    } else {
      ASSAY_UNARY(Real, x.real())
      ASSAY_UNARY(Imag, x.imag())
      ASSAY_UNARY(Expm1, complexExpm1(x))
      ASSAY_UNARY(Log1p, std::log(x + T(1).real()))
    }
    ASSAY_UNARY(Neg, -x)
    ASSAY_UNARY(Abs, std::abs(x))
    ASSAY_UNARY(Sqrt, std::sqrt(x))
    ASSAY_UNARY(Rsqrt, T(1) / std::sqrt(x))
    ASSAY_UNARY(Reciprocal, T(1) / x)
    ASSAY_UNARY(Exp, std::exp(x))
    ASSAY_UNARY(Log, std::log(x))
    ASSAY_UNARY(Sin, std::sin(x))
    ASSAY_UNARY(Cos, std::cos(x))
    ASSAY_UNARY(Tan, std::tan(x))
    ASSAY_UNARY(Asin, std::asin(x))
    ASSAY_UNARY(Acos, std::acos(x))
    ASSAY_UNARY(Atan, std::atan(x))
    ASSAY_UNARY(Sinh, std::sinh(x))
    ASSAY_UNARY(Cosh, std::cosh(x))
    ASSAY_UNARY(Tanh, std::tanh(x))
  }
  stop(Stop::Unsupported, "the function is not defined on this element type");
}

/// The functions that `Domain::reduce` takes.
template <typename T, typename Visitor>
decltype(auto) withCombiner(BinaryFn fn, Visitor &&visit) {
  if constexpr (std::is_arithmetic_v<T>) {
    ASSAY_BINARY(Min, y < x || std::isnan(y) ? y : x)
    ASSAY_BINARY(Max, x < y || std::isnan(y) ? y : x)
  }
  if constexpr (std::is_integral_v<T>) {
    ASSAY_BINARY(And, T(x & y))
    ASSAY_BINARY(Or, T(x | y))
  } else {
    ASSAY_BINARY(Add, x + y)
    ASSAY_BINARY(Mul, x * y)
  }
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    ASSAY_BINARY(Add, T(uint64_t(x) + uint64_t(y)))
    ASSAY_BINARY(Mul, T(uint64_t(x) * uint64_t(y)))
  }
  stop(Stop::Unsupported, "the function is not defined on this element type");
}

template <typename T, typename Visitor>
decltype(auto) withFunction(BinaryFn fn, Visitor &&visit) {
  ASSAY_BINARY(Eq, x == y)
  if constexpr (std::is_arithmetic_v<T>) {
    ASSAY_BINARY(Lt, x < y)
    ASSAY_BINARY(Le, x <= y)
  }
  if constexpr (std::is_integral_v<T>) {
    ASSAY_BINARY(Xor, T(x ^ y))
  }
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    // The lowest value divided by -1 traps in hardware, so -1 is taken apart.
    constexpr bool kSignedType = std::is_signed_v<T>;
    ASSAY_BINARY(Sub, T(uint64_t(x) - uint64_t(y)))
    ASSAY_BINARY(Div,
                 kSignedType && y == T(-1) ? T(-uint64_t(x)) : T(y ? x / y : 0))
    ASSAY_BINARY(Rem, T(y == 0 || (kSignedType && y == T(-1)) ? 0 : x % y))
    ASSAY_BINARY(Shl, T(uint64_t(x) << (y & 63)))
    ASSAY_BINARY(Shr, T(x >> (y & (sizeof(T) * 8 - 1))))
    ASSAY_BINARY(Pow, integerPower(x, y))
  }
  if constexpr (!std::is_integral_v<T>) {
    ASSAY_BINARY(Sub, x - y)
    ASSAY_BINARY(Div, x / y)
    ASSAY_BINARY(Pow, std::pow(x, y))
  }
  if constexpr (std::is_floating_point_v<T>) {
    ASSAY_BINARY(Rem, std::fmod(x, y))
    ASSAY_BINARY(Atan2, std::atan2(x, y))
    ASSAY_BINARY(Complex, std::complex<T>(x, y))
  }
  return withCombiner<T>(fn, visit);
}

#undef ASSAY_UNARY
#undef ASSAY_BINARY

} // namespace assay

#endif // ASSAY_ORACLES_DOMAIN_SCALARFUNCTIONS_H
