// Elementwise ops of several operands.

#include "oracles/semantics/OpRegistry.h"

using namespace assay;

namespace {

using Arg = const Expr &;

void requireDivisor(Arg x, Arg y) {
  if (isInteger(y.dtype()) && x.size() != 0)
    requireAll(!equal(y, 0), "integer division by zero");
}

Expr divide(Arg x, Arg y) {
  requireDivisor(x, y);
  return x / y;
}

Expr remainder(Arg x, Arg y) {
  requireDivisor(x, y);
  return x % y;
}

/// Where rounding the quotient down differs from truncating it.
Expr roundsAway(Arg remainder, Arg y) {
  Expr oppositeSigns = (remainder < 0) ^ (y < 0);
  return oppositeSigns & !equal(remainder, 0);
}

Expr floorDiv(Arg x, Arg y) {
  if (isFloat(x.dtype()))
    return apply(UnaryFn::Floor, x / y);
  return divide(x, y) - convert(roundsAway(x % y, y), x.dtype());
}

Expr floorMod(Arg x, Arg y) {
  Expr rest = remainder(x, y);
  return select(roundsAway(rest, y), rest + y, rest);
}

Expr truncateDiv(Arg x, Arg y) {
  return isFloat(x.dtype()) ? apply(UnaryFn::Trunc, x / y) : divide(x, y);
}

Expr power(Arg x, Arg y) {
  if (isInteger(x.dtype()) && x.size() != 0)
    requireAll(y >= 0, "an integer to a negative power");
  return apply(BinaryFn::Pow, x, y);
}

template <BinaryFn Shift>
Expr shift(Arg x, Arg count) {
  return apply(Shift, x,
               minimum(maximum(count, 0), byteSize(x.dtype()) * 8 - 1));
}

Expr zeroWhere(Arg condition, Arg value) {
  return select(!condition, value, 0);
}

Expr divNoNan(Arg x, Arg y) {
  Expr quotient = zeroWhere(equal(y, 0), x / y);
  // The complex kernel also gives 0 where its numerator vanishes.
  return isComplex(x.dtype())
             ? either(quotient, zeroWhere(equal(x * conj(y), 0), quotient))
             : quotient;
}

/// Where `x` is zero, scalar code gives +0 and vector code gives `x`.
Expr unlessZero(Arg x, Arg value) {
  Expr isZero = equal(x, 0);
  return either(zeroWhere(isZero, value), select(isZero, x, value));
}

Expr squaredDifference(Arg x, Arg y) {
  Expr difference = x - y;
  return difference * conj(difference);
}

template <bool Negated>
Expr equality(const OpContext &op) {
  Expr x = op[0], y = op[1];
  if (!op.boolAttr("incompatible_shape_error", true) &&
      !broadcastShapes(x.shape(), y.shape()))
    return op.wrap(Tensor::scalar(DType::Bool, Negated));
  requireBroadcastKernel(x.shape(), y.shape());
  return Negated ? !equal(x, y) : equal(x, y);
}

void requireSameShape(Arg x, Arg y) {
  require(x.shape() == y.shape(), "the operands differ in shape");
}

Expr addN(const OpContext &op) {
  Tensors rows;
  for (const Tensor &operand : op.operands) {
    requireSameShape(op[0], op.wrap(operand));
    rows.push_back(reshape(op.wrap(operand), {1, 1, operand.size()}));
  }
  // The kernel starts from whichever operand it can overwrite.
  return reshape(
      op.wrap(op.domain.reduce(BinaryFn::Add, op.domain.concat(rows, 1))),
      op[0].shape());
}

Expr approximateEqual(const OpContext &op) {
  requireSameShape(op[0], op[1]);
  return abs(op[0] - op[1]) <= float(op.floatAttr("tolerance", 1e-5));
}

Expr clipParts(Arg x, Arg low, Arg high) {
  Expr capped = select(high < x, high, x);
  return select(capped < low, low, capped);
}

Expr clipByValue(const OpContext &op) {
  Expr x = op[0], low = op[1], high = op[2];
  for (Arg bound : {low, high})
    require(bound.rank() == 0 || bound.shape() == x.shape(),
            "a bound is neither a scalar nor of the operand's shape");
  if (!isComplex(x.dtype()))
    return clipParts(x, low, high);
  return makeComplex(clipParts(real(x), real(low), real(high)),
                     clipParts(imag(x), imag(low), imag(high)));
}

Expr reluGrad(const OpContext &op) {
  requireSameShape(op[0], op[1]);
  return op[0] * convert(op[1] > 0, op[0].dtype());
}

Expr selectRows(const OpContext &op) {
  Expr condition = op[0], x = op[1];
  requireSameShape(x, op[2]);
  if (condition.rank() == 1 && x.rank() > 1) {
    require(condition.dim(0) == x.dim(0),
            "the condition does not match the first dimension");
    Shape column(x.rank(), 1);
    column[0] = x.dim(0);
    condition = reshape(condition, column);
  } else if (condition.rank() != 0) {
    requireSameShape(condition, x);
  }
  return select(condition, x, op[2]);
}

} // namespace

void assay::registerBroadcastingOps(OpRegistry &ops) {
  using enum BinaryFn;
  ops.binary("Add", kNumbers - TypeSet{DType::U16, DType::U32, DType::U64},
             Add);
  ops.add("AddN", kNumbers, addN);
  ops.binary("AddV2", kNumbers, Add);
  ops.add("ApproximateEqual", {DType::F32, DType::F64}, approximateEqual);
  ops.binary("Atan2", kFloats, Atan2);
  ops.binary("BitwiseAnd", kIntegers, And);
  ops.binary("BitwiseOr", kIntegers, Or);
  ops.binary("BitwiseXor", kIntegers, Xor);
  ops.add("ClipByValue", kNumbers - TypeSet{DType::U32, DType::U64},
          clipByValue);
  ops.binary("Complex", {DType::F32, DType::F64}, Complex);
  ops.binary("Div", kNumbers, divide);
  ops.binary("DivNoNan", kInexact, divNoNan);
  ops.add("Equal", kPlain, equality<false>);
  ops.binary("FloorDiv", kReals, floorDiv);
  ops.binary("FloorMod", kReals, floorMod);
  ops.binary("Greater", kReals, [](Arg x, Arg y) { return x > y; });
  ops.binary("GreaterEqual", kReals, [](Arg x, Arg y) { return x >= y; });
  ops.binary("LeftShift", kIntegers, shift<Shl>);
  ops.binary("Less", kReals, Lt);
  ops.binary("LessEqual", kReals, Le);
  ops.binary("LogicalAnd", kBool, And);
  ops.binary("LogicalOr", kBool, Or);
  ops.binary("Maximum", kReals, Max);
  ops.binary("Minimum", kReals, Min);
  ops.binary("Mod", kIndices | TypeSet{DType::F32, DType::F64}, remainder);
  ops.binary("Mul", kNumbers, Mul);
  ops.binary("MulNoNan", kInexact,
             [](Arg x, Arg y) { return zeroWhere(equal(y, 0), x * y); });
  ops.add("NotEqual", kPlain, equality<true>);
  ops.binary("Pow", kSigned | kInexact, power);
  ops.binary("RealDiv", kInexact, Div);
  ops.add("ReluGrad", kReals, reluGrad);
  ops.binary("RightShift", kIntegers, shift<Shr>);
  ops.add("Select", kPlain, selectRows, 1);
  ops.add(
      "SelectV2", kPlain,
      [](const OpContext &op) { return select(op[0], op[1], op[2]); }, 1);
  ops.binary("SquaredDifference", kIndices | kInexact, squaredDifference);
  ops.binary("Sub", kNumbers, Sub);
  ops.binary("TruncateDiv", kReals, truncateDiv);
  ops.binary("TruncateMod", kIndices | TypeSet{DType::F32, DType::F64},
             remainder);
  ops.binary("Xdivy", kInexact,
             [](Arg x, Arg y) { return unlessZero(x, x / y); });
  ops.binary("Xlog1py", kInexact, [](Arg x, Arg y) {
    return unlessZero(x, x * apply(UnaryFn::Log1p, y));
  });
  ops.binary("Xlogy", kInexact,
             [](Arg x, Arg y) { return unlessZero(x, x * log(y)); });
}
