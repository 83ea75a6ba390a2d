// The concrete domain's matrix products and running totals.

#include "oracles/domain/Accuracy.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/tensor/NativeTypes.h"

using namespace assay;

namespace {

constexpr TypeSet kMultiplied = kReals - kHalves;

/// Integers wrap, which in C++ only unsigned ones of full width do.
template <typename T>
auto wrapping(T value) {
  if constexpr (std::is_integral_v<T>)
    return std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>(value);
  else
    return value;
}

template <typename T>
void multiplyByRows(const T *x, const T *y, T *__restrict out, int64_t m,
                    int64_t k, int64_t n) {
  for (int64_t i = 0; i < m; ++i, out += n)
    for (int64_t l = 0; l < k; ++l, ++x)
      for (int64_t j = 0; j < n; ++j)
        out[j] = T(wrapping(out[j]) + wrapping(*x) * wrapping(y[l * n + j]));
}

template <typename T>
void multiplyInBlocks(const T *x, const T *y, T *out, int64_t m, int64_t k,
                      int64_t n) {
  // The sizes of the caches decide the order of summing, so they are fixed.
  [[maybe_unused]] static const bool fixed =
      (Eigen::setCpuCacheSizes(32 << 10, 256 << 10, 2 << 20), true);
  using Matrix =
      Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  Eigen::Map<Matrix>(out, m, n).noalias() +=
      Eigen::Map<const Matrix>(x, m, k) * Eigen::Map<const Matrix>(y, k, n);
}

/// Adds the product to `out`.
template <typename T>
void multiply(const T *x, const T *y, T *out, int64_t m, int64_t k, int64_t n) {
  constexpr int64_t kSmall = 512;
  if constexpr (std::is_floating_point_v<T>)
    if (m * k * n > kSmall)
      return multiplyInBlocks(x, y, out, m, k, n);
  multiplyByRows(x, y, out, m, k, n);
}

template <typename T, typename Fn>
void accumulate(T *row, Dims shape, Fn fn) {
  int64_t length = shape[1] * shape[2], inner = shape[2];
  for (int64_t outer = shape[0]; outer--; row += length)
    for (int64_t i = inner; i < length; ++i)
      row[i] = T(fn(wrapping(row[i - inner]), wrapping(row[i])));
}

} // namespace

Tensor ConcreteDomain::matmul(const Tensor &x, const Tensor &y) {
  DType type = x.dtype();
  if (kHalves.contains(type))
    return convert(matmul(convert(x, DType::F32), convert(y, DType::F32)),
                   type);
  allow(Gap::Elements, isInexact(type));
  if (isComplex(type))
    return matmulByParts(*this, x, y);
  int64_t m = x.dim(1), k = x.dim(2), n = y.dim(2);
  Tensor result = Tensor::zeros(type, {x.dim(0), m, n});
  withNativeType<kMultiplied>(type, [&]<typename T>(T) {
    for (int64_t i = 0; i < x.dim(0); ++i)
      multiply(x.data<T>() + i * m * k, y.data<T>() + i * k * n,
               result.data<T>() + i * m * n, m, k, n);
  });
  return result;
}

Tensor ConcreteDomain::scan(BinaryFn fn, const Tensor &x) {
  if (fn != BinaryFn::Add && fn != BinaryFn::Mul)
    return Domain::scan(fn, x);
  allow(Gap::Elements, !isExact(toleranceOf(fn, x.dtype())));
  Tensor result = Tensor::allocate(x.dtype(), x.shape());
  llvm::copy(x.bytes(), result.data<char>());
  withNativeType<kNumbers>(x.dtype(), [&]<typename T>(T) {
    if (fn == BinaryFn::Add)
      accumulate(result.data<T>(), x.shape(), std::plus());
    else
      accumulate(result.data<T>(), x.shape(), std::multiplies());
  });
  return result;
}

Tensor assay::matmulByParts(Domain &domain, const Tensor &x, const Tensor &y) {
  using enum UnaryFn;
  Tensor parts =
      domain.concat({domain.unary(Real, x), domain.unary(Imag, x)}, 2);
  Tensor c = domain.unary(Real, y), d = domain.unary(Imag, y);
  return domain.binary(
      BinaryFn::Complex,
      domain.matmul(parts, domain.concat({c, domain.unary(Neg, d)}, 1)),
      domain.matmul(parts, domain.concat({d, c}, 1)));
}
