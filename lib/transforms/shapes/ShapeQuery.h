// The question that a shape function answers about one op.

#ifndef ASSAY_LIB_TRANSFORMS_SHAPES_SHAPEQUERY_H
#define ASSAY_LIB_TRANSFORMS_SHAPES_SHAPEQUERY_H

#include "lib/transforms/shapes/Fact.h"

#include "mlir/IR/Operation.h"

#include <functional>

namespace assay::shapes {

/// Inference follows the elements of tensors up to this size: enough for any
/// operand that describes a shape.
constexpr int64_t inferenceElementLimit = 64;

/// A position in a tensor, one coordinate for each dimension.
using Index = llvm::ArrayRef<int64_t>;

/// Facts about an op's operands go in, and facts about its results come out.
/// An answer must hold whenever the kernel succeeds.
class ShapeQuery {
public:
  ShapeQuery(mlir::Operation *op, llvm::ArrayRef<const Fact *> operands,
             size_t numResults, int64_t elementLimit = inferenceElementLimit)
      : op(op), operands(operands), results(numResults), limit(elementLimit) {}

  mlir::Operation *getOp() const { return op; }
  int64_t numOperands() const { return std::ssize(operands); }
  int64_t numResults() const { return std::ssize(results); }
  int64_t elementLimit() const { return limit; }

  //===-- Operands
  //---------------------------------------------------------===//

  const Fact &operand(int64_t i) const { return *operands[i]; }
  const Shape &shape(int64_t i) const { return operands[i]->shape; }
  mlir::Type operandElementType(int64_t i) const;
  mlir::Type resultElementType() const;

  /// The dimensions of an operand that the kernel takes in one rank only.
  Dims dims(int64_t i, int64_t rank);
  /// The only element of an operand.
  Element scalar(int64_t i) const;
  /// The elements of an operand, if every one is known.
  std::optional<Dims> integers(int64_t i) const;
  /// The shape that an operand lists, as the first operand of Fill does.
  Shape listedShape(int64_t i);

  //===-- Attributes; those left out have the given default
  //----------------===//

  int64_t intAttr(llvm::StringRef name, int64_t absent = 0) const;
  bool boolAttr(llvm::StringRef name, bool absent = false) const;
  llvm::StringRef stringAttr(llvm::StringRef name) const;
  Dims intsAttr(llvm::StringRef name) const;

  //===-- What the kernel insists on
  //---------------------------------------===//

  /// Notes that the kernel fails unless `condition`, and returns it.
  bool require(bool condition) {
    failed |= !condition;
    return condition;
  }
  /// Whether the kernel fails on all operands that fit the facts.
  bool alwaysFails() const { return failed; }

  Dim requireEqual(Dim a, Dim b);
  Shape requireEqual(Shape a, const Shape &b);
  Shape requireBroadcast(const Shape &a, const Shape &b);
  /// The common shape of the operands from `begin` up to `end`.
  Shape requireEqualOperands(int64_t begin, int64_t end);
  /// An element that gives a size.
  Dim requireSize(Element size);
  /// The quotient of a division that must be exact.
  Dim requireQuotient(Dim size, Dim divisor);
  /// An axis of `rank` dimensions, counted from the front, if both are known.
  std::optional<int64_t> requireAxis(Element axis, int64_t rank);

  //===-- Results
  //----------------------------------------------------------===//

  Fact &result(int64_t i = 0) { return results[i]; }
  void setShape(Shape shape, int64_t i = 0) {
    results[i].shape = std::move(shape);
  }
  void setDims(llvm::ArrayRef<Dim> dims, int64_t i = 0) {
    setShape(Shape(dims), i);
  }
  /// Makes the result a scalar or a vector of integers.
  void setScalar(Element value, int64_t i = 0);
  void setVector(llvm::ArrayRef<Dim> values, int64_t i = 0);
  /// Gives each element of a result whose shape is set, static and small.
  void setElements(llvm::function_ref<Element(Index)> element, int64_t i = 0);
  /// The same for a result whose elements come from one operand. `move` turns
  /// an index of the result into one of the operand.
  void moveElements(int64_t source, llvm::function_ref<void(Dims &)> move,
                    int64_t i = 0);
  /// Makes the result hold the first operand's elements in another shape.
  void setReshaped(Shape shape);

private:
  mlir::Operation *op;
  llvm::ArrayRef<const Fact *> operands;
  llvm::SmallVector<Fact, 1> results;
  int64_t limit;
  bool failed = false;
};

using ShapeFunction = std::function<void(ShapeQuery &)>;

/// Calls `visit` on every index of a static shape, in row-major order.
void forEachIndex(llvm::ArrayRef<Dim> dims,
                  llvm::function_ref<void(Index)> visit);

} // namespace assay::shapes

#endif // ASSAY_LIB_TRANSFORMS_SHAPES_SHAPEQUERY_H
