// Elementwise ops of one operand.

#include "oracles/semantics/OpRegistry.h"

#include <cmath>

using namespace assay;

namespace {

constexpr TypeSet kSignedNumbers = kSigned | kInexact;

Expr sign(const Expr &x) {
  if (isComplex(x.dtype())) {
    Expr size = abs(x);
    return select(!equal(size, 0), makeComplex(real(x) / size, imag(x) / size),
                  0);
  }
  Expr unit = convert(x > 0, x.dtype()) - convert(x < 0, x.dtype());
  return isFloat(x.dtype()) ? select(isNan(x), x, unit) : unit;
}

Expr round(const Expr &x) {
  // conda-forge's 2.19.1 has a broken integer kernel, which gives zeros.
  if (isInteger(x.dtype()))
    return either(x, x.constant(0));
  // Builds without a rounding instruction take floor(x + 0.5).
  Expr nearest = apply(UnaryFn::Rint, x), up = apply(UnaryFn::Floor, x + 0.5);
  return either(nearest, select(equal(up - x, 0.5), nearest, up));
}

/// The kernels subtract 1 from exp(x), which loses the digits of a small
/// result.
Expr expMinusOne(const Expr &x) { return exp(x) - 1; }

Expr selu(const Expr &x) {
  constexpr long double kScale = 1.0507009873554804934L;
  constexpr long double kAlpha = 1.6732632423543772848L;
  return approximately(
      select(x < 0, expMinusOne(x) * (kScale * kAlpha), x * kScale), {2});
}

Expr softplus(const Expr &x) {
  // Far from zero the kernel takes x or exp(x), from where either is within
  // e^2 epsilons.
  Expr stable = maximum(x, 0) + apply(UnaryFn::Log1p, exp(-abs(x)));
  return approximately(stable, {8});
}

Expr sigmoid(const Expr &x) {
  return approximately(x.constant(1) / (exp(-x) + 1), {4});
}

Expr errorFunction(const Expr &x) {
  Expr value = apply(UnaryFn::Erf, x);
  // Some builds give NaN in float64 once a power of the operand overflows.
  return x.dtype() == DType::F64 ? unspecifiedWhere(abs(x) > 1e20, value)
                                 : value;
}

Expr leakyRelu(const OpContext &op) {
  Expr x = op[0];
  return select(x > 0, x, x * float(op.floatAttr("alpha", 0.2)));
}

} // namespace

void assay::registerUnaryOps(OpRegistry &ops) {
  using enum UnaryFn;
  ops.unary("Abs", kSigned | kFloats, Abs);
  ops.unary("Acos", kInexact, Acos);
  ops.unary("Asin", kInexact, Asin);
  ops.unary("Atan", kInexact, Atan);
  ops.unary("Atanh", kFloats, [](const Expr &x) {
    return approximately((apply(Log1p, x) - apply(Log1p, -x)) / 2, {4});
  });
  ops.unary("Ceil", kFloats, Ceil);
  ops.unary("ComplexAbs", kComplex, Abs);
  ops.unary("Conj", kComplex, conj);
  ops.unary("Cos", kInexact, Cos);
  ops.unary("Cosh", kInexact, Cosh);
  ops.unary("Elu", kFloats,
            [](const Expr &x) { return select(x < 0, expMinusOne(x), x); });
  ops.unary("Erf", kFloats, errorFunction);
  ops.unary("Erfc", kFloats, Erfc);
  ops.unary("Exp", kInexact, Exp);
  ops.unary("Expm1", kInexact, Expm1);
  ops.unary("Floor", kFloats, Floor);
  ops.unary("Imag", kComplex, Imag);
  ops.unary("Inv", kInexact, Reciprocal);
  ops.unary("Invert", kIntegers, Not);
  ops.unary("IsFinite", kFloats,
            [](const Expr &x) { return abs(x) < INFINITY; });
  ops.unary("IsInf", kFloats,
            [](const Expr &x) { return equal(abs(x), INFINITY); });
  ops.unary("IsNan", kFloats, IsNan);
  ops.add("LeakyRelu", kFloats, leakyRelu);
  ops.unary("Log", kInexact, Log);
  ops.unary("Log1p", kInexact, Log1p);
  ops.unary("LogicalNot", kBool, Not);
  ops.unary("Neg", kSignedNumbers, Neg);
  ops.unary("OnesLike", kPlain, [](const Expr &x) { return x.filled(1); });
  ops.unary("Real", kComplex, Real);
  ops.unary("Reciprocal", kInexact, Reciprocal);
  ops.unary("Relu", kReals, [](const Expr &x) { return maximum(x, 0); });
  ops.unary("Relu6", kReals,
            [](const Expr &x) { return minimum(maximum(x, 0), 6); });
  ops.unary("Rint", kFloats - kHalves, Rint);
  ops.unary("Round", kFloats | kIndices, round);
  ops.unary("Rsqrt", kInexact, Rsqrt);
  ops.unary("Selu", kFloats, selu);
  ops.unary("Sigmoid", kInexact, sigmoid);
  ops.unary("Sign", kSignedNumbers, sign);
  ops.unary("Sin", kInexact, Sin);
  ops.unary("Sinh", kInexact, Sinh);
  ops.unary("Softplus", kFloats, softplus);
  ops.unary("Softsign", kFloats,
            [](const Expr &x) { return x / (abs(x) + 1); });
  ops.unary("Sqrt", kInexact, Sqrt);
  ops.unary("Square", kNumbers, [](const Expr &x) { return x * x; });
  ops.unary("Tan", kInexact, Tan);
  ops.unary("Tanh", kInexact, Tanh);
  ops.unary("ZerosLike", kPlain, [](const Expr &x) { return x.filled(0); });
}
