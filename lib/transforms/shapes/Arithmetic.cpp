#include "lib/transforms/shapes/Arithmetic.h"

#include "llvm/ADT/APSInt.h"

using namespace mlir;
using llvm::APSInt;

namespace assay::shapes {

constexpr auto nearest = APFloat::rmNearestTiesToEven;

static APSInt decodeInteger(int64_t element, Type type) {
  return APSInt(decodeBits(element, type),
                type.isUnsignedInteger() || type.isInteger(1));
}

template <typename Number>
static Element compare(Operator op, const Number &a, const Number &b) {
  switch (op) {
  case Operator::Equal:
    return a == b;
  case Operator::NotEqual:
    return a != b;
  case Operator::Less:
    return a < b;
  case Operator::LessEqual:
    return a <= b;
  case Operator::Greater:
    return a > b;
  case Operator::GreaterEqual:
    return a >= b;
  default:
    return std::nullopt;
  }
}

static std::optional<APSInt> divide(Operator op, const APSInt &a,
                                    const APSInt &b) {
  bool overflows = a.isSigned() && a.isMinSignedValue() && b.isAllOnes();
  if (b.isZero() || overflows)
    return std::nullopt;
  APSInt quotient = a / b;
  APSInt remainder = a % b;
  bool floors = op == Operator::FloorDiv || op == Operator::FloorMod;
  if (floors && !remainder.isZero() && a.isNegative() != b.isNegative()) {
    --quotient;
    remainder += b;
  }
  bool isMod = op == Operator::TruncateMod || op == Operator::FloorMod;
  return isMod ? remainder : quotient;
}

static std::optional<APSInt> computeInteger(Operator op, const APSInt &a,
                                            const APSInt &b) {
  switch (op) {
  case Operator::Neg:
  case Operator::Abs:
    if (a.isUnsigned())
      return std::nullopt; // There is no kernel.
    return op == Operator::Neg || a.isNegative() ? -a : a;
  case Operator::Square:
    return a * a;
  case Operator::Not:
    return ~a;
  case Operator::Add:
    return a + b;
  case Operator::Sub:
    return a - b;
  case Operator::Mul:
    return a * b;
  case Operator::Div:
  case Operator::TruncateDiv:
  case Operator::FloorDiv:
  case Operator::TruncateMod:
  case Operator::FloorMod:
    return divide(op, a, b);
  case Operator::SquaredDifference:
    return (a - b) * (a - b);
  case Operator::Maximum:
    return std::max(a, b);
  case Operator::Minimum:
    return std::min(a, b);
  case Operator::And:
    return a & b;
  case Operator::Or:
    return a | b;
  case Operator::Xor:
    return a ^ b;
  case Operator::LeftShift:
  case Operator::RightShift:
    if (b.uge(b.getBitWidth()))
      return std::nullopt;
    return op == Operator::LeftShift ? a << b.getZExtValue()
                                     : a >> b.getZExtValue();
  default:
    return std::nullopt;
  }
}

static std::optional<APFloat> computeFloat(Operator op, APFloat a,
                                           const APFloat &b) {
  // The processor tests for underflow before it rounds to a denormal's
  // precision, so it may flush a result that rounds to the least normal.
  auto rounded = [&](APFloat::opStatus status) -> std::optional<APFloat> {
    bool isTiny = a.isDenormal() || a.isSmallestNormalized();
    if (isTiny || (status & APFloat::opUnderflow))
      return std::nullopt;
    return a;
  };
  switch (op) {
  case Operator::Neg:
    return -a;
  case Operator::Abs:
    return abs(a);
  case Operator::Square:
    return rounded(a.multiply(APFloat(a), nearest));
  case Operator::Floor:
    return rounded(a.roundToIntegral(APFloat::rmTowardNegative));
  case Operator::Ceil:
    return rounded(a.roundToIntegral(APFloat::rmTowardPositive));
  case Operator::Add:
    return rounded(a.add(b, nearest));
  case Operator::Sub:
    return rounded(a.subtract(b, nearest));
  case Operator::Mul:
    return rounded(a.multiply(b, nearest));
  case Operator::Div:
  case Operator::RealDiv:
    return rounded(a.divide(b, nearest));
  case Operator::Maximum:
  case Operator::Minimum:
    // Which of two zeros wins depends on the element's position.
    if (a.isZero() && b.isZero() && a.isNegative() != b.isNegative())
      return std::nullopt;
    return op == Operator::Maximum ? maximum(a, b) : minimum(a, b);
  default:
    return std::nullopt;
  }
}

Element compute(Operator op, Type type, Element a, Element b) {
  if (!a || !b || !hasTrackedElements(type))
    return std::nullopt;
  if (auto floatType = dyn_cast<FloatType>(type)) {
    APFloat x = decodeFloat(*a, floatType), y = decodeFloat(*b, floatType);
    if (x.isDenormal() || y.isDenormal())
      return std::nullopt;
    if (Element truth = compare(op, x, y))
      return truth;
    // The kernel picks the sign and payload of a NaN.
    std::optional<APFloat> result = computeFloat(op, x, y);
    if (!result || result->isNaN())
      return std::nullopt;
    return encode(result->bitcastToAPInt(), type);
  }
  APSInt x = decodeInteger(*a, type), y = decodeInteger(*b, type);
  if (Element truth = compare(op, x, y))
    return truth;
  if (std::optional<APSInt> result = computeInteger(op, x, y))
    return encode(*result, type);
  return std::nullopt;
}

/// Only exact conversions are made: kernels round twice for some pairs of
/// types, and `Truncate` changes the direction.
static Element ifExact(const APFloat &value, APFloat::opStatus status,
                       Type type) {
  if (status != APFloat::opOK || value.isDenormal())
    return std::nullopt;
  return encode(value.bitcastToAPInt(), type);
}

static Element convertInteger(const APSInt &value, Type to) {
  if (to.isInteger(1))
    return !value.isZero();
  if (isa<IntegerType>(to))
    return encode(value.extOrTrunc(to.getIntOrFloatBitWidth()), to);
  APFloat result(cast<FloatType>(to).getFloatSemantics());
  auto status = result.convertFromAPInt(value, value.isSigned(), nearest);
  return ifExact(result, status, to);
}

static Element convertFloat(APFloat value, Type to) {
  if (value.isNaN() || value.isDenormal())
    return std::nullopt;
  if (to.isInteger(1))
    return !value.isZero();
  bool ignored = false;
  if (auto floatType = dyn_cast<FloatType>(to)) {
    auto status =
        value.convert(floatType.getFloatSemantics(), nearest, &ignored);
    return ifExact(value, status, to);
  }
  APSInt result(to.getIntOrFloatBitWidth(), to.isUnsignedInteger());
  if (value.convertToInteger(result, APFloat::rmTowardZero, &ignored) &
      APFloat::opInvalidOp)
    return std::nullopt;
  return encode(result, to);
}

Element convert(Element element, Type from, Type to) {
  if (!element || !hasTrackedElements(from) || !hasTrackedElements(to))
    return std::nullopt;
  if (auto floatType = dyn_cast<FloatType>(from))
    return convertFloat(decodeFloat(*element, floatType), to);
  return convertInteger(decodeInteger(*element, from), to);
}

} // namespace assay::shapes
