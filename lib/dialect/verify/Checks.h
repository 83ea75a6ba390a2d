// The checks that the `tf` ops name in their declarations.
//
// They draw the line exactly where TensorFlow's verifier does, even where that
// lets a faulty op pass or refuses a sound one: what passes here is sent there.

#ifndef ASSAY_LIB_DIALECT_VERIFY_CHECKS_H
#define ASSAY_LIB_DIALECT_VERIFY_CHECKS_H

#include "lib/dialect/TFDialect.h"

// Without GET_OP_CLASSES, these only name the classes.
#include "lib/dialect/ops/BinaryOps.h.inc"
#include "lib/dialect/ops/ControlOps.h.inc"
#include "lib/dialect/ops/MovementOps.h.inc"
#include "lib/dialect/ops/NetworkOps.h.inc"
#include "lib/dialect/ops/ReductionOps.h.inc"
#include "lib/dialect/ops/ShapeOps.h.inc"
#include "lib/dialect/ops/StateOps.h.inc"
#include "lib/dialect/ops/ValueOps.h.inc"

namespace assay::tf::verify {

using mlir::LogicalResult;
using mlir::Operation;

// Common.cpp. A value of unknown rank passes every check of its rank. That of
// a constant is known even if its type does not tell it, except to
// `declaredRank`.
LogicalResult rank(Operation *op, unsigned operand, int64_t rank);
LogicalResult minRank(Operation *op, unsigned operand, int64_t rank);
LogicalResult maxRank(Operation *op, unsigned operand, int64_t rank);
LogicalResult declaredRank(Operation *op, unsigned operand, int64_t rank);
LogicalResult resultRank(Operation *op, unsigned result, int64_t rank);
/// The operands have the result's element type, `ref` aside.
LogicalResult sameElements(Operation *op);
/// The result's type is cast compatible with the first operand's.
LogicalResult keepsType(Operation *op);

// Values.cpp
LogicalResult bitcast(BitcastOp op);
LogicalResult constant(ConstOp op);
LogicalResult equality(Operation *op, bool mustBroadcast);
LogicalResult identity(IdentityOp op);
LogicalResult oneHot(OneHotOp op);
LogicalResult select(SelectOp op);
/// The result is a handle that says what it holds.
LogicalResult oneSubtype(Operation *op);

// Shapes.cpp
LogicalResult broadcastGradientArgs(BroadcastGradientArgsOp op);
LogicalResult concatOffset(ConcatOffsetOp op);
LogicalResult reshape(ReshapeOp op);
/// Each result can hold the shape of its operand.
LogicalResult shapes(Operation *op);
LogicalResult squeeze(SqueezeOp op);
LogicalResult variableShape(VariableShapeOp op);

// Joining.cpp
LogicalResult concat(Operation *op, mlir::ValueRange values);
LogicalResult dynamicStitch(DynamicStitchOp op);
LogicalResult pack(PackOp op);
LogicalResult split(SplitOp op);
LogicalResult splitV(SplitVOp op);
LogicalResult unpack(UnpackOp op);

// Movement.cpp
LogicalResult batchToSpace(BatchToSpaceOp op);
LogicalResult batchToSpaceND(BatchToSpaceNDOp op);
LogicalResult gatherV2(GatherV2Op op);
LogicalResult slice(SliceOp op);
LogicalResult spaceToBatchND(SpaceToBatchNDOp op);
LogicalResult stridedSlice(StridedSliceOp op);
LogicalResult tensorScatterUpdate(TensorScatterUpdateOp op);
LogicalResult tile(TileOp op);
LogicalResult transpose(TransposeOp op);

// Networks.cpp
LogicalResult batchMatMul(Operation *op, bool adjX, bool adjY, bool broadcasts);
LogicalResult biasAdd(BiasAddOp op);
LogicalResult conv2D(Conv2DOp op);
LogicalResult conv2DBackpropInput(Conv2DBackpropInputOp op);
LogicalResult einsum(EinsumOp op);
/// The first operand has the axes that `layout` speaks of.
LogicalResult hasChannels(Operation *op, llvm::StringRef layout);
/// The second operand names axes of the first.
LogicalResult namesAxes(Operation *op);
LogicalResult reduction(Operation *op);
LogicalResult sparseCrossEntropy(SparseSoftmaxCrossEntropyWithLogitsOp op);
LogicalResult unsortedSegments(UnsortedSegmentSumOp op);

// Control.cpp
LogicalResult yield(YieldOp op);

} // namespace assay::tf::verify

#endif // ASSAY_LIB_DIALECT_VERIFY_CHECKS_H
