// What the compiler knows about a tensor before the program runs.

#ifndef ASSAY_LIB_TRANSFORMS_SHAPES_FACT_H
#define ASSAY_LIB_TRANSFORMS_SHAPES_FACT_H

#include "lib/transforms/shapes/Shape.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Value.h"

#include <memory>

namespace assay::shapes {

/// One element, if known: the value of an integer or boolean, or the bits of a
/// float.
using Element = std::optional<int64_t>;
using Elements = llvm::SmallVector<Element, 2>;

inline Element asElement(Dim dim) {
  return isKnown(dim) ? Element(dim) : std::nullopt;
}

/// The bytes that TensorFlow stores for one number, or 0 for another type.
int64_t storedBytes(mlir::Type elementType);

/// Whether elements of the type fit in an `Element`.
bool hasTrackedElements(mlir::Type elementType);
int64_t encode(const llvm::APInt &bits, mlir::Type elementType);
llvm::APInt decodeBits(int64_t element, mlir::Type elementType);
llvm::APFloat decodeFloat(int64_t element, mlir::FloatType elementType);

/// What a variable or a tensor list holds.
struct Contents {
  /// Null unless some declared subtype names it.
  mlir::Type elementType;
  /// The shape of every tensor that is read from it.
  Shape shape;
  /// As much of `shape` as a subtype may state. TensorFlow takes a list's
  /// subtype for what it demands, so the items present do not count here.
  Shape stated;
  /// The shape that a list demands of new items.
  Shape demanded;
  /// The number of items of a list.
  Dim length = dynamic;

  bool operator==(const Contents &) const = default;
};

/// A statement that holds for a value in every run. The default says nothing.
struct Fact {
  Shape shape;
  /// All elements in row-major order, or empty if none is known.
  Elements elements;
  /// Null if nothing is known, or the tensor is no resource or variant.
  std::shared_ptr<const Contents> contents;

  /// What the declared type of a tensor promises.
  static Fact of(mlir::Value tensor);
  /// A constant, with its elements if it has at most `elementLimit`.
  static Fact of(mlir::ElementsAttr constant, int64_t elementLimit);

  /// The element at a row-major position or at an index; unknown if outside.
  Element at(int64_t position) const;
  Element at(llvm::ArrayRef<int64_t> index) const;
  /// The element that broadcasting puts at `index` of a larger tensor.
  Element broadcastAt(llvm::ArrayRef<int64_t> index) const;

  bool isConstant() const;
  /// The tensor as an attribute; null unless every element is known.
  mlir::DenseElementsAttr toConstant(mlir::Type elementType) const;

  /// Adds what `declared` promises. The promise wins over a contradiction,
  /// which only code that never runs can hold.
  void assume(mlir::TensorType declared);
  /// Weakens this until it also covers `other`, and says whether it changed.
  bool widen(const Fact &other);
  /// The type that states this fact, which must have assumed `declared`.
  mlir::TensorType refine(mlir::TensorType declared) const;
};

} // namespace assay::shapes

#endif // ASSAY_LIB_TRANSFORMS_SHAPES_FACT_H
