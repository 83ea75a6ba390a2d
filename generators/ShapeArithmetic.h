// Sizes, axes and shapes as operands. Programs often work these out from the
// shapes of their values, and a compiler has to follow that with what it knows.

#ifndef ASSAY_GENERATORS_SHAPEARITHMETIC_H
#define ASSAY_GENERATORS_SHAPEARITHMETIC_H

#include "generators/ProgramBuilder.h"

namespace assay {

/// The only result of an op, or null if it or an operand could not be made.
Node *tryEmit(ProgramBuilder &b, llvm::StringRef name,
              llvm::ArrayRef<Node *> operands,
              llvm::ArrayRef<mlir::NamedAttribute> attrs = {},
              llvm::ArrayRef<DType> resultTypes = {});

/// A scalar or a vector with these values: given, or computed from the shapes
/// of earlier values, which is the likelier if the lanes differ.
Node *sizeOperand(ProgramBuilder &b, DType type, const Lanes<int64_t> &values);
Node *sizesOperand(ProgramBuilder &b, DType type, const Lanes<Shape> &values);
/// The same, put together from one scalar for each size; or null.
Node *packedSizes(ProgramBuilder &b, DType type, const Lanes<Shape> &values);
/// A vector that holds some valid shape: the focus if that does.
Node *shapeOperand(ProgramBuilder &b, DType type);
/// The `[n, 2]` matrix of paddings or crops with these values.
Node *pairsOperand(ProgramBuilder &b, const Lanes<Shape> &values);
/// `axis`, counted from either end.
int64_t spellAxis(ProgramBuilder &b, int64_t axis, int64_t rank);
Node *axisOperand(ProgramBuilder &b, DType type, int64_t axis, int64_t rank);
DType drawIndexType(ProgramBuilder &b);

/// Whether a node is a vector of small sizes, equally long in all lanes.
bool holdsShape(const Node &node);
Lanes<Shape> valuesOf(const Node &node);
Lanes<int64_t> sizesAlong(const Node &node, int64_t axis);
/// The size that an axis has at least, in all lanes.
int64_t leastSize(const Node &node, int64_t axis);

template <typename T>
Lanes<T> inAllLanes(const T &value) {
  return perLane([&](unsigned) { return value; });
}

/// The shapes of `node`, each after `change(shape, lane)`.
template <typename Fn>
Lanes<Shape> changedShapes(const Node &node, Fn change) {
  return perLane([&](unsigned lane) {
    Shape shape(node.shape(lane));
    change(shape, lane);
    return shape;
  });
}

inline mlir::NamedAttribute intAttr(ProgramBuilder &b, llvm::StringRef name,
                                    int64_t value) {
  return b.attr(name, b.ir.getI64IntegerAttr(value));
}

} // namespace assay

#endif // ASSAY_GENERATORS_SHAPEARITHMETIC_H
