// Partly known shapes, and arithmetic on partly known sizes.

#ifndef ASSAY_LIB_TRANSFORMS_SHAPES_SHAPE_H
#define ASSAY_LIB_TRANSFORMS_SHAPES_SHAPE_H

#include "mlir/IR/BuiltinTypes.h"

#include <optional>

namespace assay::shapes {

/// The size of one dimension: not negative, or `dynamic`.
using Dim = int64_t;
using Dims = llvm::SmallVector<Dim, 4>;

constexpr Dim dynamic = mlir::ShapedType::kDynamic;

/// TensorFlow's tensors have no more dimensions than this.
constexpr int64_t maxRank = 254;

constexpr bool isKnown(Dim dim) { return dim != dynamic; }

/// These give `dynamic` on overflow.
Dim addDims(Dim a, Dim b);
Dim multiplyDims(Dim a, Dim b);
Dim product(llvm::ArrayRef<Dim> dims);

/// The set of run-time shapes that a tensor may have.
class Shape {
public:
  /// Any shape.
  Shape() = default;
  explicit Shape(llvm::ArrayRef<Dim> dims) : sizes(dims), ranked(true) {}

  static Shape scalar() { return Shape(llvm::ArrayRef<Dim>()); }
  static Shape vector(Dim size) { return Shape(llvm::ArrayRef(size)); }
  /// Any shape of the rank, or any shape at all if that is no valid rank.
  static Shape ofRank(int64_t rank);
  static Shape of(mlir::ShapedType type);

  bool hasRank() const { return ranked; }
  /// The number of dimensions, or `dynamic`.
  int64_t rank() const { return ranked ? std::ssize(sizes) : dynamic; }
  bool isStatic() const { return ranked && llvm::all_of(sizes, isKnown); }
  Dim numElements() const { return ranked ? product(sizes) : dynamic; }
  llvm::ArrayRef<Dim> dims() const { return sizes; }

  /// The size along `axis`, which counts from the end if negative. It is
  /// `dynamic` if there is no such axis.
  Dim operator[](int64_t axis) const;

  /// Keeps the shapes that `other` has too. Fails, and changes nothing, if
  /// there are none.
  bool narrow(const Shape &other);
  /// Adds the shapes of `other`, and says whether any was new.
  bool widen(const Shape &other);

  mlir::TensorType toType(mlir::Type elementType) const;

  bool operator==(const Shape &) const = default;

private:
  Dims sizes;
  bool ranked = false;
};

/// The dimensions of `a` and then those of `b`.
Shape concatenate(const Shape &a, const Shape &b);

/// The shape after NumPy's broadcasting, or none if that always fails.
std::optional<Shape> broadcast(const Shape &a, const Shape &b);

} // namespace assay::shapes

#endif // ASSAY_LIB_TRANSFORMS_SHAPES_SHAPE_H
