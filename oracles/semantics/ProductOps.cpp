// Products of matrices, and the Fourier transforms that are made of them.

#include "oracles/semantics/Combining.h"
#include "oracles/semantics/OpRegistry.h"

#include <cmath>
#include <numbers>

using namespace assay;

namespace {

constexpr TypeSet kFactors = kInexact | kIndices | DType::I16;
constexpr TypeSet kBytes = {DType::I8, DType::U8};

Expr transposed(const Expr &x) {
  auto order = llvm::to_vector<4>(llvm::seq<int64_t>(x.rank()));
  std::swap(order[x.rank() - 1], order[x.rank() - 2]);
  return permute(x, order);
}

/// Halves are multiplied in float32, and bfloat16 is then truncated.
Expr multiply(const Expr &x, const Expr &y) {
  if (!kHalves.contains(x.dtype()) || x.dtype() != y.dtype())
    return matmul(x, y);
  Expr wide = matmul(convert(x, DType::F32), convert(y, DType::F32));
  return approximately(convert(wide, x.dtype()), {});
}

Expr plainProduct(const OpContext &op) {
  require(op[0].rank() == 2 && op[1].rank() == 2, "an operand is not a matrix");
  return multiply(op.boolAttr("transpose_a") ? transposed(op[0]) : op[0],
                  op.boolAttr("transpose_b") ? transposed(op[1]) : op[1]);
}

Expr factor(const OpContext &op, size_t index) {
  Expr x = op[index];
  require(x.rank() >= 2, "an operand has fewer than two axes");
  return op.boolAttr(index ? "adj_y" : "adj_x") ? conj(transposed(x)) : x;
}

Expr pairedProducts(const OpContext &op) {
  Expr x = factor(op, 0), y = factor(op, 1);
  require(x.shape().drop_back(2) == y.shape().drop_back(2),
          "the batch dimensions differ");
  return multiply(x, y);
}

Expr broadcastProducts(const OpContext &op) {
  return multiply(factor(op, 0), factor(op, 1));
}

Expr mixedProducts(const OpContext &op) {
  DType a = op[0].dtype(), b = op[1].dtype(), to = op.resultType();
  if (a == to && b == to && (kFactors - DType::F16).contains(to))
    return broadcastProducts(op);
  bool bytes = kBytes.contains(a) && kBytes.contains(b) && to == DType::I32;
  bool scaled = to == DType::BF16 && ((a == to && kBytes.contains(b)) ||
                                      (b == to && kBytes.contains(a)));
  if (!bytes && !scaled)
    stop(Stop::NoKernel, "no kernel multiplies " + nameOf(a) + " by " +
                             nameOf(b) + " to " + nameOf(to));
  return matmul(convert(factor(op, 0), to), convert(factor(op, 1), to));
}

/// Entry `[j, k]` is `exp(-2 pi i j k / n)`.
Expr rootsOfUnity(const Expr &like, int64_t rows, int64_t columns, int64_t n) {
  Tensor roots = Tensor::allocate(like.dtype(), {rows, columns});
  for (int64_t i = 0; i < roots.size(); ++i) {
    double turns = double((i / columns) * (i % columns) % n) / double(n);
    roots.setNumber(i, std::cos(2 * std::numbers::pi * turns), 0);
    roots.setNumber(i, -std::sin(2 * std::numbers::pi * turns), 1);
  }
  // A fast transform's error in one result is relative to all of its input.
  return approximately(like.wrap(roots), {0, 16});
}

/// The discrete Fourier transform of each row of a matrix that is not empty.
Expr transformRows(const Expr &x) {
  constexpr int64_t kDirect = 16, kMaxUnsplit = 1024;
  int64_t batch = x.dim(0), n = x.dim(1), p = kDirect;
  while (n % p != 0)
    --p;
  if (p == 1 && n > kMaxUnsplit)
    stop(Stop::Unsupported, "the length has too large a factor to transform");
  if (n <= kDirect || p == 1)
    return matmul(x, rootsOfUnity(x, n, n, n));
  // Cooley and Tukey: transforms of length p, a turn, then those of length q.
  int64_t q = n / p;
  Expr turned = matmul(rootsOfUnity(x, p, p, p), reshape(x, {batch, p, q})) *
                rootsOfUnity(x, p, q, n);
  Expr parts = transformRows(reshape(turned, {batch * p, q}));
  return reshape(transposed(reshape(parts, {batch, p, q})), {batch, n});
}

Expr fft(const OpContext &op) {
  Expr x = op[0];
  require(x.rank() >= 1, "the input is a scalar");
  if (x.size() == 0)
    return x;
  return reshape(transformRows(reshape(x, {x.size() / x.dim(-1), x.dim(-1)})),
                 x.shape());
}

Expr realFFT(const OpContext &op) {
  Expr x = op[0];
  require(x.rank() >= 1, "the input is a scalar");
  require(op[1].shape() == Dims{1}, "the length is not a vector of one");
  DType type = op.resultType();
  require(type == complexType(x.dtype()), "the result has another precision");
  int64_t n = op[1].ints()[0];
  require(n >= 0 && (x.dim(-1) == 0 || x.dim(-1) >= n),
          "the length is negative, or more than that of the input");
  Shape shape(x.shape());
  shape.back() = n == 0 ? 0 : n / 2 + 1;
  if (n == 0 && x.size() != 0)
    stop(Stop::Undefined, "the kernel dies on a length of zero");
  if (elementCount(shape) == 0)
    return op.wrap(Tensor::zeros(type, shape));
  if (x.size() == 0)
    stop(Stop::Undefined, "the kernel leaves the result uninitialized");
  Expr signal = sliceAxis(x, x.rank() - 1, 0, n);
  Expr spectrum = transformRows(
      reshape(makeComplex(signal, x.constant(0)), {signal.size() / n, n}));
  return reshape(sliceAxis(spectrum, 1, 0, shape.back()), shape);
}

} // namespace

void assay::registerProductOps(OpRegistry &ops) {
  ops.add("MatMul", kFactors - DType::I16, plainProduct);
  ops.add("BatchMatMul", kFactors - DType::I16, pairedProducts);
  ops.add("BatchMatMulV2", kFactors, broadcastProducts);
  ops.add("BatchMatMulV3", (kFactors - DType::F16) | kBytes, mixedProducts);
  ops.add("FFT", kComplex, fft);
  ops.add("RFFT", {DType::F32, DType::F64}, realFFT);
}
