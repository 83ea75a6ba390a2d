#include "oracles/domain/Domain.h"

#include <cmath>

using namespace assay;

DType assay::resultType(UnaryFn fn, DType operand) {
  if (fn == UnaryFn::IsNan)
    return DType::Bool;
  bool real = fn == UnaryFn::Abs || fn == UnaryFn::Real || fn == UnaryFn::Imag;
  return real ? partType(operand) : operand;
}

DType assay::resultType(BinaryFn fn, DType operands) {
  if (fn == BinaryFn::Eq || fn == BinaryFn::Lt || fn == BinaryFn::Le)
    return DType::Bool;
  return fn == BinaryFn::Complex ? complexType(operands) : operands;
}

Tensor assay::identityOf(BinaryFn fn, DType type) {
  const Limits &limits = limitsOf(type);
  switch (fn) {
  case BinaryFn::Min:
    return Tensor::scalar(type, isFloat(type) ? INFINITY : limits.highest);
  case BinaryFn::Max:
    return Tensor::scalar(type, isFloat(type) ? -INFINITY : limits.lowest);
  default:
    return Tensor::scalar(type, fn == BinaryFn::Mul || fn == BinaryFn::And);
  }
}

Shape assay::commonShape(Dims left, Dims right) {
  std::optional<Shape> shape = broadcastShapes(left, right);
  if (!shape)
    stop(Stop::RuntimeError, "shapes " + toString(left) + " and " +
                                 toString(right) + " do not broadcast");
  return *shape;
}

Shape assay::selectionShape(const Tensor &condition, const Tensor &x,
                            const Tensor &y) {
  require(x.dtype() == y.dtype(), "the operands differ in element type");
  return commonShape(condition.shape(), commonShape(x.shape(), y.shape()));
}

Tensor Domain::broadcast(const Tensor &x, Dims shape) {
  if (x.shape() == shape)
    return x;
  return strided(x, shape, 0, broadcastStrides(x.shape(), shape));
}

Tensor Domain::scatter(const Tensor &x, const Tensor &updates,
                       llvm::ArrayRef<int64_t> starts) {
  int64_t run = updates.size() / starts.size();
  Shape sources;
  for (int64_t start = 0; start < x.size(); start += run)
    sources.push_back(start);
  for (auto [index, start] : llvm::enumerate(starts))
    sources[start / run] = x.size() + index * run;
  return gather(
      concat({reshape(x, x.size()), reshape(updates, updates.size())}, 0),
      x.shape(), sources);
}

/// Row `index` of the middle axis, as `[outer, 1, inner]`.
static Tensor middleRow(Domain &domain, const Tensor &x, int64_t index) {
  return domain.strided(x, {x.dim(0), 1, x.dim(2)}, index * x.dim(2),
                        rowMajorStrides(x.shape()));
}

Tensor Domain::reduce(BinaryFn fn, const Tensor &x) {
  Shape shape = {x.dim(0), x.dim(2)};
  if (x.size() == 0)
    return broadcast(identityOf(fn, x.dtype()), shape);
  Tensor total = middleRow(*this, x, 0);
  for (int64_t i = 1; i < x.dim(1); ++i)
    total = binary(fn, total, middleRow(*this, x, i));
  return reshape(total, shape);
}

Tensor Domain::scan(BinaryFn fn, const Tensor &x) {
  if (x.size() == 0)
    return x;
  Tensors prefixes = {middleRow(*this, x, 0)};
  for (int64_t i = 1; i < x.dim(1); ++i)
    prefixes.push_back(binary(fn, prefixes.back(), middleRow(*this, x, i)));
  return concat(prefixes, 1);
}

Tensor Domain::matmul(const Tensor &x, const Tensor &y) {
  int64_t batch = x.dim(0), m = x.dim(1), k = x.dim(2), n = y.dim(2);
  Tensor products = binary(BinaryFn::Mul, reshape(x, {batch, m, k, 1}),
                           reshape(y, {batch, 1, k, n}));
  return reshape(reduce(BinaryFn::Add, reshape(products, {batch * m, k, n})),
                 {batch, m, n});
}

Tensor Domain::unaryByParts(UnaryFn fn, const Tensor &x) {
  if (fn != UnaryFn::Neg)
    return {};
  return binary(BinaryFn::Complex, unary(fn, unary(UnaryFn::Real, x)),
                unary(fn, unary(UnaryFn::Imag, x)));
}

Tensor Domain::binaryByParts(BinaryFn fn, const Tensor &x, const Tensor &y) {
  using enum BinaryFn;
  if (fn != Add && fn != Sub && fn != Mul && fn != Eq)
    return {};
  Tensor a = unary(UnaryFn::Real, x), b = unary(UnaryFn::Imag, x);
  Tensor c = unary(UnaryFn::Real, y), d = unary(UnaryFn::Imag, y);
  if (fn == Mul)
    return binary(Complex, binary(Sub, binary(Mul, a, c), binary(Mul, b, d)),
                  binary(Add, binary(Mul, a, d), binary(Mul, b, c)));
  return binary(fn == Eq ? And : Complex, binary(fn, a, c), binary(fn, b, d));
}
