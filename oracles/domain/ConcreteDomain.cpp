#include "oracles/domain/ConcreteDomain.h"

#include "oracles/domain/Accuracy.h"
#include "oracles/domain/ScalarFunctions.h"
#include "oracles/domain/VectorFunctions.h"
#include "oracles/tensor/NativeTypes.h"

#include <numeric>
#include <pmmintrin.h>

using namespace assay;

namespace {

/// Halves are widened to float32 for each primitive, as Eigen does.
constexpr TypeSet kComputed = kPlain - kHalves;
constexpr TypeSet kOnePart = kPlain - kComplex;

template <typename To, typename From>
To convertScalar(From value) {
  if constexpr (kIsHalf<From>)
    return convertScalar<To>(float(value));
  else if constexpr (kIsHalf<To>)
    return To(float(value));
  else
    return To(value);
}

/// Which of two equal zeros these pick depends on the element's position.
bool picksOperand(BinaryFn fn) {
  return fn == BinaryFn::Min || fn == BinaryFn::Max;
}

/// An operand that does not step repeats its only element.
template <typename T, typename Out, typename Fn>
void mapPairs(const T *x, bool stepX, const T *y, bool stepY,
              Out *__restrict out, int64_t count, Fn fn) {
  if (stepX && stepY)
    for (int64_t i = 0; i < count; ++i)
      out[i] = fn(x[i], y[i]);
  else if (stepX)
    for (int64_t i = 0; i < count; ++i)
      out[i] = fn(x[i], *y);
  else
    for (int64_t i = 0; i < count; ++i)
      out[i] = fn(*x, y[i]);
}

/// Keeps several totals, which the compiler can hold in vector registers.
template <typename T, typename Fn>
T combineRow(const T *row, int64_t count, Fn fn) {
  constexpr int64_t kTotals = 64 / sizeof(T);
  std::array<T, kTotals> totals;
  const T *rest = row + 1, *end = row + count;
  T total = *row;
  if (count >= 2 * kTotals) {
    std::copy_n(rest, kTotals, totals.begin());
    for (rest += kTotals; end - rest >= kTotals; rest += kTotals)
      for (int64_t i = 0; i < kTotals; ++i)
        totals[i] = fn(totals[i], rest[i]);
    total = std::accumulate(totals.begin(), totals.end(), total, fn);
  }
  return std::accumulate(rest, end, total, fn);
}

} // namespace

FlushDenormals::FlushDenormals() : saved(_mm_getcsr()) {
  _mm_setcsr(saved | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
}
FlushDenormals::~FlushDenormals() { _mm_setcsr(saved); }

Tensor ConcreteDomain::unary(UnaryFn fn, const Tensor &x) {
  DType type = resultType(fn, x.dtype());
  if (kHalves.contains(x.dtype()))
    return convert(unary(fn, convert(x, DType::F32)), type);
  allow(Gap::Elements, !isExact(toleranceOf(fn, x.dtype())));
  Tensor result = Tensor::allocate(type, x.shape());
  if (x.dtype() == DType::F32 && type == DType::F32 &&
      mapFloats(fn, {x.data<float>(), size_t(x.size())}, result.data<float>()))
    return result;
  withNativeType<kComputed>(x.dtype(), [&]<typename T>(T) {
    withFunction<T>(fn, [&](auto scalar) {
      const T *in = x.data<T>();
      std::transform(in, in + x.size(), result.data<decltype(scalar(*in))>(),
                     scalar);
    });
  });
  return result;
}

Tensor ConcreteDomain::binary(BinaryFn fn, const Tensor &x, const Tensor &y) {
  require(x.dtype() == y.dtype(), "the operands differ in element type");
  DType type = resultType(fn, x.dtype());
  if (kHalves.contains(x.dtype()))
    return convert(binary(fn, convert(x, DType::F32), convert(y, DType::F32)),
                   type);
  allow(Gap::Elements, !isExact(toleranceOf(fn, x.dtype())));
  allow(Gap::ZeroSign, isFloat(type) && picksOperand(fn));
  Tensor result = Tensor::allocate(
      type, x.shape() == y.shape() ? x.shape()
                                   : Dims(commonShape(x.shape(), y.shape())));
  int64_t count = result.size();
  auto expand = [&](const Tensor &operand) {
    return operand.size() == 1 || operand.size() == count
               ? operand
               : broadcast(operand, result.shape());
  };
  Tensor a = expand(x), b = expand(y);
  withNativeType<kComputed>(x.dtype(), [&]<typename T>(T) {
    withFunction<T>(fn, [&](auto scalar) {
      mapPairs(a.data<T>(), a.size() == count, b.data<T>(), b.size() == count,
               result.data<decltype(scalar(T(), T()))>(), count, scalar);
    });
  });
  return result;
}

Tensor ConcreteDomain::convert(const Tensor &x, DType to) {
  if (x.dtype() == to)
    return x;
  Tensor result = Tensor::allocate(to, x.shape());
  withNativeType<kOnePart>(x.dtype(), [&]<typename From>(From) {
    withNativeType<kOnePart>(to, [&]<typename To>(To) {
      const From *in = x.data<From>();
      std::transform(in, in + x.size(), result.data<To>(),
                     [](From value) { return convertScalar<To>(value); });
    });
  });
  return result;
}

Tensor ConcreteDomain::bitcast(const Tensor &x, DType to, Dims shape) {
  if (isPlain(to) && byteSize(to) == byteSize(x.dtype()))
    return {to, shape, x.storage()};
  Tensor result = Tensor::allocate(to, shape);
  llvm::copy(x.bytes(), result.data<char>());
  return result;
}

Tensor ConcreteDomain::reduce(BinaryFn fn, const Tensor &x) {
  if (x.size() == 0)
    return Domain::reduce(fn, x);
  if (kHalves.contains(x.dtype()))
    return convert(reduce(fn, convert(x, DType::F32)), x.dtype());
  allow(picksOperand(fn) ? Gap::ZeroSign : Gap::Elements, isInexact(x.dtype()));
  int64_t outer = x.dim(0), n = x.dim(1), inner = x.dim(2);
  Tensor result = Tensor::allocate(x.dtype(), {outer, inner});
  withNativeType<kComputed>(x.dtype(), [&]<typename T>(T) {
    withCombiner<T>(fn, [&](auto scalar) {
      const T *row = x.data<T>();
      T *totals = result.data<T>();
      for (int64_t o = 0; o < outer; ++o, totals += inner, row += n * inner) {
        if (inner == 1) {
          *totals = combineRow(row, n, scalar);
          continue;
        }
        std::copy_n(row, inner, totals);
        for (int64_t i = 1; i < n; ++i)
          std::transform(totals, totals + inner, row + i * inner, totals,
                         scalar);
      }
    });
  });
  return result;
}

void ConcreteDomain::check(const Tensor &condition, Stop kind,
                           const llvm::Twine &otherwise) {
  if (condition.bytes().contains('\0'))
    stop(kind, otherwise);
}

Tensor ConcreteDomain::approximately(const Tensor &x, Tolerance) {
  allow(Gap::Elements, isInexact(x.dtype()));
  return x;
}

Tensor ConcreteDomain::either(const Tensor &x, const Tensor &other) {
  allow(gapBetween(x, broadcast(other, x.shape())), true);
  return x;
}

Tensor ConcreteDomain::unspecifiedWhere(const Tensor &condition,
                                        const Tensor &x) {
  metUnspecified |= condition.bytes().contains('\1');
  allow(Gap::Elements, metUnspecified);
  return x;
}
