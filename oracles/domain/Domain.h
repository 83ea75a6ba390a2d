// The whole-tensor primitives in which every op's meaning is written.

#ifndef ASSAY_ORACLES_DOMAIN_DOMAIN_H
#define ASSAY_ORACLES_DOMAIN_DOMAIN_H

#include "oracles/tensor/Tensor.h"

namespace assay {

enum class UnaryFn {
  // Exact. Abs of a complex number is real. Not is logical or bitwise.
  Neg,
  Abs,
  Not,
  Floor,
  Ceil,
  Rint,
  Trunc,
  IsNan,
  Real,
  Imag,
  // Approximated by the kernels.
  Sqrt,
  Rsqrt,
  Reciprocal,
  Exp,
  Expm1,
  Log,
  Log1p,
  Sin,
  Cos,
  Tan,
  Asin,
  Acos,
  Atan,
  Sinh,
  Cosh,
  Tanh,
  Erf,
  Erfc,
};

enum class BinaryFn {
  // Integers wrap. Their Div and Rem truncate, and give 0 for a divisor of 0.
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  // Both give NaN if either operand is NaN.
  Min,
  Max,
  // A shift's count is less than the width. Shr keeps a signed value's sign.
  And,
  Or,
  Xor,
  Shl,
  Shr,
  Eq,
  Lt,
  Le,
  Complex,
  // Approximated by the kernels, on floats. An integer exponent is not
  // negative.
  Pow,
  Atan2,
};

DType resultType(UnaryFn fn, DType operand);
DType resultType(BinaryFn fn, DType operands);

/// How far a kernel may be from the value that its op's definition gives.
struct Tolerance {
  /// In units of the type's epsilon times the value.
  double relative = 0;
  /// In units of the type's epsilon.
  double absolute = 0;
};

/// A way to hold and combine values: numbers, sets of numbers, or terms. Every
/// domain takes concrete tensors as operands too. Shapes are always concrete.
class Domain {
public:
  virtual ~Domain() = default;

  // Elementwise. Operands have one element type, and broadcast.
  virtual Tensor unary(UnaryFn fn, const Tensor &x) = 0;
  virtual Tensor binary(BinaryFn fn, const Tensor &x, const Tensor &y) = 0;
  virtual Tensor select(const Tensor &condition, const Tensor &x,
                        const Tensor &y) = 0;
  /// Between real types and bool. A float becomes an integer by truncation; the
  /// caller has ruled out NaN and values out of range.
  virtual Tensor convert(const Tensor &x, DType to) = 0;
  /// The same bytes as a tensor of another type and shape.
  virtual Tensor bitcast(const Tensor &x, DType to, Dims shape) = 0;

  // Data movement. Positions count elements in row-major order.
  virtual Tensor reshape(const Tensor &x, Dims shape) {
    return x.withShape(shape);
  }
  /// Element `i` of the result is at `offset + dot(i, strides)` in `x`.
  virtual Tensor strided(const Tensor &x, Dims shape, int64_t offset,
                         Dims strides) = 0;
  /// The result is made of equal runs, which start at `starts` in `x`.
  virtual Tensor gather(const Tensor &x, Dims shape,
                        llvm::ArrayRef<int64_t> starts) = 0;
  /// `x` with the equal runs that make up `updates` written at `starts`, first
  /// to last. Each start is a multiple of the length of a run.
  virtual Tensor scatter(const Tensor &x, const Tensor &updates,
                         llvm::ArrayRef<int64_t> starts);
  virtual Tensor concat(llvm::ArrayRef<Tensor> parts, int64_t axis) = 0;
  Tensor broadcast(const Tensor &x, Dims shape);

  // Combining along the middle axis of an `[outer, n, inner]` tensor.
  /// Gives `[outer, inner]`, in any order of combining. `fn` is Add, Mul, Min,
  /// Max, And or Or.
  virtual Tensor reduce(BinaryFn fn, const Tensor &x);
  /// Gives every inclusive prefix, combined first to last.
  virtual Tensor scan(BinaryFn fn, const Tensor &x);
  /// `[batch, m, k]` times `[batch, k, n]`, in any order of summing.
  virtual Tensor matmul(const Tensor &x, const Tensor &y);

  // What the kernels check, and what they leave open.
  /// Stops with `kind` unless every element of `condition` is true.
  virtual void check(const Tensor &condition, Stop kind,
                     const llvm::Twine &otherwise) = 0;
  /// `x`, which the kernel computes only to within `tolerance`.
  virtual Tensor approximately(const Tensor &x, Tolerance tolerance) = 0;
  /// `x`, though the kernel may give the element of `other` instead.
  virtual Tensor either(const Tensor &x, const Tensor &other) = 0;
  /// `x`, though the kernel may give anything where `condition` holds.
  virtual Tensor unspecifiedWhere(const Tensor &condition, const Tensor &x) = 0;

protected:
  /// Complex Neg, Add, Sub, Mul and Eq in terms of real primitives, for domains
  /// that hold parts. Gives an empty tensor for any other function.
  Tensor unaryByParts(UnaryFn fn, const Tensor &x);
  Tensor binaryByParts(BinaryFn fn, const Tensor &x, const Tensor &y);
};

/// The value that `reduce` gives for an empty axis.
Tensor identityOf(BinaryFn fn, DType type);
/// Stops with a run-time error if the shapes do not broadcast.
Shape commonShape(Dims left, Dims right);
/// The shape of a `select`. Stops with a run-time error on unfit operands.
Shape selectionShape(const Tensor &condition, const Tensor &x, const Tensor &y);

} // namespace assay

#endif // ASSAY_ORACLES_DOMAIN_DOMAIN_H
