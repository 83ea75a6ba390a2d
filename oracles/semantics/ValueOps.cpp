// Ops that make, convert or pass on values.

#include "lib/dialect/TFTypes.h"
#include "oracles/semantics/OpRegistry.h"
#include "oracles/tensor/TensorIR.h"

#include <cmath>
#include <numeric>

using namespace assay;

namespace {

Expr identity(const Expr &x) { return x; }

Expr bitcast(const OpContext &op) {
  Expr x = op[0];
  DType to = op.resultType();
  require(isPlain(to) && to != DType::Bool, "the result type is not a number");
  int64_t fromBytes = byteSize(x.dtype()), toBytes = byteSize(to);
  Shape shape(x.shape());
  if (fromBytes > toBytes)
    shape.push_back(fromBytes / toBytes);
  else if (fromBytes < toBytes)
    require(x.rank() > 0 && shape.pop_back_val() == toBytes / fromBytes,
            "the last dimension does not make one element of the result type");
  if (to == x.dtype())
    return x;
  if (isInexact(x.dtype()))
    definedIf(!(isNan(real(x)) | isNan(imag(x))),
              "the bits of a NaN are not specified");
  return op.wrap(op.domain.bitcast(x, to, shape));
}

/// Clears the low bits that a narrower float has no room for.
Expr truncateMantissa(const Expr &x, DType to) {
  long double ratio = limitsOf(to).epsilon / limitsOf(x.dtype()).epsilon;
  if (ratio <= 1)
    return x;
  size_t bytes = byteSize(x.dtype());
  DType word = bytes == 8 ? DType::I64 : bytes == 4 ? DType::I32 : DType::I16;
  Expr bits = x.wrap(x.domain().bitcast(x, word, x.shape())) & -ratio;
  return select(isNan(x), x,
                x.wrap(x.domain().bitcast(bits, x.dtype(), x.shape())));
}

Expr castReal(const Expr &x, DType to, bool truncate) {
  if (truncate && isFloat(x.dtype()) && isFloat(to))
    return convert(truncateMantissa(x, to), to);
  if (isFloat(x.dtype()) && isInteger(to)) {
    // Both ends are powers of two, which float64 holds exactly.
    Expr whole = apply(UnaryFn::Trunc, convert(x, DType::F64));
    definedIf((whole >= limitsOf(to).lowest) &
                  (whole < limitsOf(to).highest + 1),
              "the value is NaN or outside the range of " + nameOf(to));
  }
  return convert(x, to);
}

Expr cast(const OpContext &op) {
  Expr x = op[0];
  DType to = op.resultType();
  if (to == x.dtype())
    return x;
  if (!isPlain(to) || !isPlain(x.dtype()))
    stop(Stop::NoKernel,
         "no kernel casts " + nameOf(x.dtype()) + " to " + nameOf(to));
  // Only float32 has a truncating kernel to bfloat16.
  bool truncate =
      op.boolAttr("Truncate") && (to != DType::BF16 || x.dtype() == DType::F32);
  if (truncate && x.dtype() == DType::F64 && to == DType::C64)
    stop(Stop::Undefined, "the kernel truncates a bit of the exponent too");
  Expr realPart = castReal(real(x), partType(to), truncate);
  return isComplex(to)
             ? makeComplex(realPart, castReal(imag(x), partType(to), truncate))
             : realPart;
}

Expr empty(const OpContext &op) {
  require(op[0].rank() == 1, "the shape is not a vector");
  Expr zeros =
      broadcast(op.wrap(Tensor::scalar(op.resultType(), 0)), op[0].ints());
  if (!op.boolAttr("init") && zeros.size() != 0)
    stop(Stop::Undefined, "the elements are not initialized");
  return zeros;
}

Expr ensureShape(const OpContext &op) {
  auto expected =
      llvm::dyn_cast_if_present<tf_type::ShapeAttr>(op.attr("shape"));
  require(bool(expected), "the shape attribute is missing");
  auto fits = [](int64_t wanted, int64_t size) {
    return wanted < 0 || wanted == size;
  };
  require(!expected.hasRank() ||
              llvm::equal(expected.getShape(), op[0].shape(), fits),
          "the operand does not have the expected shape");
  return op[0];
}

/// Old graphs spell a scalar as a vector of one element, and the reverse.
bool isScalarLike(const Tensor &x) { return x.rank() <= 1 && x.size() == 1; }

Expr fill(const OpContext &op) {
  require(op[0].rank() <= 1, "the dimensions are not a vector");
  require(isScalarLike(op[1]), "the value is not a scalar");
  return broadcast(reshape(op[1], {}), op[0].ints());
}

Expr iota(const OpContext &op, int64_t count) {
  Tensor values = Tensor::allocate(DType::I64, {count});
  std::iota(values.data<int64_t>(), values.data<int64_t>() + count, 0);
  return op.wrap(values);
}

Expr oneHot(const OpContext &op) {
  Expr indices = op[0];
  require((kIndices | DType::U8 | DType::I8).contains(indices.dtype()),
          "the indices are not integers");
  int64_t axis = op.intAttr("axis", -1);
  require(axis >= -1 && axis <= indices.rank(), "the axis is out of range");
  require(op[1].rank() == 0 && op[2].rank() == 0 && op[3].rank() == 0,
          "the depth and the values must be scalars");
  int64_t depth = op[1].ints()[0];
  require(depth >= 0, "the depth is negative");
  axis = axis < 0 ? indices.rank() : axis;
  Shape spread(indices.shape()), along(indices.rank() + 1, 1);
  spread.insert(spread.begin() + axis, 1);
  along[axis] = depth;
  Expr hot = equal(reshape(convert(indices, DType::I64), spread),
                   reshape(iota(op, depth), along));
  return select(hot, op[2], op[3]);
}

Expr range(const OpContext &op) {
  for (const Tensor &operand : op.operands)
    require(isScalarLike(operand), "an operand is not a scalar");
  Expr start = reshape(op[0], {}), delta = reshape(op[2], {});
  long double first = start.concrete().number(0),
              step = delta.concrete().number(0);
  long double limit = op[1].concrete().number(0);
  requireAll(!equal(delta, 0), "the step is zero");
  requireAll(step > 0 ? start <= op[1] : start >= op[1],
             "the step leads away from the limit");
  long double count = std::ceil((limit - first) / step);
  if (isFloat(start.dtype())) {
    // The kernel counts in the element type, with its rounding.
    Expr steps = apply(UnaryFn::Ceil, abs((op[1] - start) / delta));
    requireAll(convert(steps, DType::F64) < 0x1p63L, "the range is too long");
    count = convert(steps, DType::I64).ints()[0];
  }
  require(count < 0x1p63L, "the range is too long");
  Expr index = iota(op, int64_t(count));
  Expr multiples = start + convert(index, start.dtype()) * delta;
  if (!isFloat(start.dtype()))
    return multiples;
  // Older kernels add the step again and again.
  Expr terms =
      reshape(select(equal(index, 0), start, delta), {1, index.size(), 1});
  return approximately(
      either(multiples, reshape(op.wrap(op.domain.scan(BinaryFn::Add, terms)),
                                index.shape())),
      {});
}

Expr toBool(const OpContext &op) {
  if (op[0].rank() != 0)
    return op.wrap(Tensor::scalar(DType::Bool, op[0].size() > 0));
  if ((kHalves | kComplex | TypeSet{DType::U16, DType::U32, DType::U64})
          .contains(op[0].dtype()))
    stop(Stop::NoKernel, "no kernel for a scalar of " + nameOf(op[0].dtype()));
  return convert(op[0], DType::Bool);
}

} // namespace

void assay::registerValueOps(OpRegistry &ops) {
  ops.add("Bitcast", kNumbers, bitcast);
  ops.add("Cast", kAnyType, cast);
  ops.add(
      "Const", kPlain,
      [](const OpContext &op) {
        return op.wrap(tensorFromAttr(op.attr("value")));
      },
      OpInfo::kResult);
  ops.add("Empty", kPlain, empty, OpInfo::kResult);
  ops.add("EnsureShape", kAnyType, ensureShape);
  ops.add("Fill", kPlain, fill, 1);
  ops.unary("Identity", kAnyType, identity);
  ops.add("IdentityN", kAnyType,
          [](const OpContext &op) { return Tensors(op.operands); });
  ops.add("OneHot", kPlain, oneHot, 2);
  ops.add("Range", kIndices | kFloats, range);
  ops.unary("Snapshot", kPlain, identity);
  ops.unary("StopGradient", kAnyType, identity);
  ops.add("ToBool", kPlain, toBool);
}
