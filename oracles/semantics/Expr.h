// Tensors with operators, so that an op's definition reads like a formula.

#ifndef ASSAY_ORACLES_SEMANTICS_EXPR_H
#define ASSAY_ORACLES_SEMANTICS_EXPR_H

#include "oracles/domain/Domain.h"

namespace assay {

/// A tensor and the domain in which to compute with it.
class Expr : public Tensor {
public:
  Expr(Domain &domain, Tensor tensor)
      : Tensor(std::move(tensor)), owner(&domain) {}

  Domain &domain() const { return *owner; }
  Expr wrap(Tensor tensor) const { return {*owner, std::move(tensor)}; }
  /// A scalar of this tensor's element type.
  Expr constant(long double value) const;
  /// A tensor of this one's type and shape, full of `value`.
  Expr filled(long double value) const;

private:
  Domain *owner;
};

/// The right operand of an operator: a tensor, or a number of the left's type.
class Operand {
public:
  Operand(const Expr &expr) : tensor(&expr) {}
  Operand(long double number) : number(number) {}
  Expr like(const Expr &other) const {
    return tensor ? *tensor : other.constant(number);
  }

private:
  const Expr *tensor = nullptr;
  long double number = 0;
};

Expr apply(UnaryFn fn, const Expr &x);
Expr apply(BinaryFn fn, const Expr &x, Operand y);

inline Expr operator-(const Expr &x) { return apply(UnaryFn::Neg, x); }
inline Expr operator!(const Expr &x) { return apply(UnaryFn::Not, x); }
inline Expr abs(const Expr &x) { return apply(UnaryFn::Abs, x); }
inline Expr exp(const Expr &x) { return apply(UnaryFn::Exp, x); }
inline Expr log(const Expr &x) { return apply(UnaryFn::Log, x); }
inline Expr isNan(const Expr &x) { return apply(UnaryFn::IsNan, x); }

inline Expr operator+(const Expr &x, Operand y) {
  return apply(BinaryFn::Add, x, y);
}
inline Expr operator-(const Expr &x, Operand y) {
  return apply(BinaryFn::Sub, x, y);
}
inline Expr operator*(const Expr &x, Operand y) {
  return apply(BinaryFn::Mul, x, y);
}
inline Expr operator/(const Expr &x, Operand y) {
  return apply(BinaryFn::Div, x, y);
}
inline Expr operator%(const Expr &x, Operand y) {
  return apply(BinaryFn::Rem, x, y);
}
inline Expr operator&(const Expr &x, Operand y) {
  return apply(BinaryFn::And, x, y);
}
inline Expr operator|(const Expr &x, Operand y) {
  return apply(BinaryFn::Or, x, y);
}
inline Expr operator^(const Expr &x, Operand y) {
  return apply(BinaryFn::Xor, x, y);
}
inline Expr operator<(const Expr &x, Operand y) {
  return apply(BinaryFn::Lt, x, y);
}
inline Expr operator<=(const Expr &x, Operand y) {
  return apply(BinaryFn::Le, x, y);
}
inline Expr operator>(const Expr &x, Operand y) { return y.like(x) < x; }
inline Expr operator>=(const Expr &x, Operand y) { return y.like(x) <= x; }
inline Expr equal(const Expr &x, Operand y) {
  return apply(BinaryFn::Eq, x, y);
}
inline Expr minimum(const Expr &x, Operand y) {
  return apply(BinaryFn::Min, x, y);
}
inline Expr maximum(const Expr &x, Operand y) {
  return apply(BinaryFn::Max, x, y);
}

/// A real tensor is its own real part and its own conjugate.
Expr real(const Expr &x);
Expr imag(const Expr &x);
Expr conj(const Expr &x);
Expr makeComplex(const Expr &real, const Expr &imaginary);
Expr select(const Expr &condition, const Expr &x, Operand y);
/// Between real types and bool; see `Domain::convert`.
Expr convert(const Expr &x, DType to);

Expr reshape(const Expr &x, Dims shape);
Expr broadcast(const Expr &x, Dims shape);
/// Combines along the last axis, which stays with size 1.
Expr reduceLastAxis(BinaryFn fn, const Expr &x);

/// The kernel reports an error unless every element of `condition` is true.
void requireAll(const Expr &condition, const llvm::Twine &otherwise);
/// The result is undefined unless every element of `condition` is true.
void definedIf(const Expr &condition, const llvm::Twine &otherwise);
Expr approximately(const Expr &x, Tolerance tolerance);
Expr either(const Expr &x, const Expr &other);
Expr unspecifiedWhere(const Expr &condition, const Expr &x);

} // namespace assay

#endif // ASSAY_ORACLES_SEMANTICS_EXPR_H
