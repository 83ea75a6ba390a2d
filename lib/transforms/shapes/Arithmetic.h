// Arithmetic on known elements, where it gives the very bits of the CPU kernel.

#ifndef ASSAY_LIB_TRANSFORMS_SHAPES_ARITHMETIC_H
#define ASSAY_LIB_TRANSFORMS_SHAPES_ARITHMETIC_H

#include "lib/transforms/shapes/Fact.h"

namespace assay::shapes {

enum class Operator {
  // These ignore their second operand.
  Neg,
  Abs,
  Square,
  Not,
  Floor,
  Ceil,

  Add,
  Sub,
  Mul,
  Div,
  RealDiv,
  TruncateDiv,
  FloorDiv,
  TruncateMod,
  FloorMod,
  SquaredDifference,
  Maximum,
  Minimum,
  And,
  Or,
  Xor,
  LeftShift,
  RightShift,

  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
};

/// Applies an operator to elements of `type`. The result is unknown where the
/// kernel raises an error, meets a denormal or has a choice of results.
Element compute(Operator op, mlir::Type type, Element a, Element b);

/// Converts an element as `tf.Cast` does, with the same care.
Element convert(Element element, mlir::Type from, mlir::Type to);

} // namespace assay::shapes

#endif // ASSAY_LIB_TRANSFORMS_SHAPES_ARITHMETIC_H
