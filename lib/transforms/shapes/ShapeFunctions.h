// The shape functions of the `tf` dialect, one family of ops to a file.

#ifndef ASSAY_LIB_TRANSFORMS_SHAPES_SHAPEFUNCTIONS_H
#define ASSAY_LIB_TRANSFORMS_SHAPES_SHAPEFUNCTIONS_H

#include "lib/transforms/shapes/ShapeQuery.h"

namespace assay::shapes {

struct ShapeEntry {
  /// Op names without the dialect's prefix, with spaces between them.
  llvm::StringLiteral ops;
  void (*function)(ShapeQuery &);
};

/// Calls `add` with each op of the dialect that has a shape function.
void forEachShapeFunction(
    mlir::Dialect &dialect,
    llvm::function_ref<void(mlir::StringAttr op, ShapeFunction)> add);

llvm::ArrayRef<ShapeEntry> elementwiseShapes();
llvm::ArrayRef<ShapeEntry> valueShapes();
llvm::ArrayRef<ShapeEntry> layoutShapes();
llvm::ArrayRef<ShapeEntry> slicingShapes();
llvm::ArrayRef<ShapeEntry> indexingShapes();
llvm::ArrayRef<ShapeEntry> reductionShapes();
llvm::ArrayRef<ShapeEntry> linearAlgebraShapes();
llvm::ArrayRef<ShapeEntry> networkShapes();
llvm::ArrayRef<ShapeEntry> stateShapes();

inline void inferNothing(ShapeQuery &) {}
inline void inferScalar(ShapeQuery &query) { query.setShape(Shape::scalar()); }
/// The result has the first operand's shape.
void inferSameShape(ShapeQuery &query);
/// The result has the shape that all operands broadcast to.
void inferBroadcast(ShapeQuery &query);
void inferStridedSlice(ShapeQuery &query);

/// Makes a result list the sizes of `shape`.
void describeShape(ShapeQuery &query, const Shape &shape, int64_t result);

} // namespace assay::shapes

#endif // ASSAY_LIB_TRANSFORMS_SHAPES_SHAPEFUNCTIONS_H
