#include "oracles/semantics/Expr.h"

using namespace assay;

Expr Expr::constant(long double value) const {
  return wrap(Tensor::scalar(dtype(), value));
}
Expr Expr::filled(long double value) const {
  return broadcast(constant(value), shape());
}

Expr assay::apply(UnaryFn fn, const Expr &x) {
  return x.wrap(x.domain().unary(fn, x));
}

Expr assay::apply(BinaryFn fn, const Expr &x, Operand y) {
  return x.wrap(x.domain().binary(fn, x, y.like(x)));
}

Expr assay::real(const Expr &x) {
  return isComplex(x.dtype()) ? apply(UnaryFn::Real, x) : x;
}
Expr assay::imag(const Expr &x) {
  return isComplex(x.dtype()) ? apply(UnaryFn::Imag, x) : x.filled(0);
}
Expr assay::conj(const Expr &x) {
  return isComplex(x.dtype()) ? makeComplex(real(x), -imag(x)) : x;
}

Expr assay::makeComplex(const Expr &real, const Expr &imaginary) {
  return apply(BinaryFn::Complex, real, imaginary);
}

Expr assay::select(const Expr &condition, const Expr &x, Operand y) {
  return x.wrap(x.domain().select(condition, x, y.like(x)));
}

Expr assay::convert(const Expr &x, DType to) {
  return x.wrap(x.domain().convert(x, to));
}

Expr assay::reshape(const Expr &x, Dims shape) {
  if (elementCount(shape) != x.size())
    stop(Stop::RuntimeError,
         "cannot reshape " + toString(x.shape()) + " to " + toString(shape));
  return x.wrap(x.domain().reshape(x, shape));
}

Expr assay::broadcast(const Expr &x, Dims shape) {
  if (Dims(commonShape(x.shape(), shape)) != shape)
    stop(Stop::RuntimeError,
         "cannot broadcast " + toString(x.shape()) + " to " + toString(shape));
  return x.wrap(x.domain().broadcast(x, shape));
}

Expr assay::reduceLastAxis(BinaryFn fn, const Expr &x) {
  Shape shape(x.shape());
  shape.back() = 1;
  Expr rows = reshape(x, {elementCount(shape), x.dim(-1), 1});
  return reshape(x.wrap(x.domain().reduce(fn, rows)), shape);
}

void assay::requireAll(const Expr &condition, const llvm::Twine &otherwise) {
  condition.domain().check(condition, Stop::RuntimeError, otherwise);
}

void assay::definedIf(const Expr &condition, const llvm::Twine &otherwise) {
  condition.domain().check(condition, Stop::Undefined, otherwise);
}

Expr assay::approximately(const Expr &x, Tolerance tolerance) {
  return isInexact(x.dtype()) ? x.wrap(x.domain().approximately(x, tolerance))
                              : x;
}

Expr assay::either(const Expr &x, const Expr &other) {
  return x.wrap(x.domain().either(x, other));
}

Expr assay::unspecifiedWhere(const Expr &condition, const Expr &x) {
  return x.wrap(x.domain().unspecifiedWhere(condition, x));
}
