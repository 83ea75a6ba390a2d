#include "oracles/domain/Accuracy.h"

using namespace assay;

Tolerance assay::toleranceOf(UnaryFn fn, DType type) {
  if (isComplex(type) && fn == UnaryFn::Abs)
    return {4};
  if (!isInexact(type) || fn < UnaryFn::Sqrt)
    return {};
  // Near a zero of a complex function its parts cancel.
  if (isComplex(type))
    return {16, fn <= UnaryFn::Exp ? 0.0 : 16.0};
  // Halves are computed in float32 and rounded once.
  if (kHalves.contains(type))
    return {1};
  switch (fn) {
  case UnaryFn::Sqrt:
  case UnaryFn::Rsqrt:
  case UnaryFn::Reciprocal:
    return {3};
  case UnaryFn::Sin:
  case UnaryFn::Cos:
    return {4, 4};
  case UnaryFn::Tanh:
  case UnaryFn::Erf:
  case UnaryFn::Erfc:
  case UnaryFn::Tan:
    return {8};
  default:
    return {4};
  }
}

Tolerance assay::toleranceOf(BinaryFn fn, DType type) {
  if (isComplex(type) &&
      (fn == BinaryFn::Mul || fn == BinaryFn::Div || fn == BinaryFn::Pow))
    return {8};
  if (isFloat(type) && (fn == BinaryFn::Pow || fn == BinaryFn::Atan2))
    return {kHalves.contains(type) ? 1.0 : 4.0};
  return {};
}
