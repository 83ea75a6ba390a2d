// Checks of reductions, products and the layers of networks.

#include "lib/dialect/verify/Checks.h"
#include "lib/dialect/verify/Operands.h"

#include "mlir/IR/TypeUtilities.h"

#define GET_OP_CLASSES
#include "lib/dialect/ops/NetworkOps.h.inc"
#define GET_OP_CLASSES
#include "lib/dialect/ops/ReductionOps.h.inc"

using namespace mlir;

namespace assay::tf::verify {

LogicalResult batchMatMul(Operation *op, bool adjX, bool adjY,
                          bool broadcasts) {
  if (failed(sameElements(op)) || failed(minRank(op, 0, 2)) ||
      failed(minRank(op, 1, 2)))
    return failure();
  RankedTensorType x = knownType(op->getOperand(0)),
                   y = knownType(op->getOperand(1));
  if (!x || !y)
    return success();
  ArrayRef<int64_t> left = x.getShape().drop_back(2),
                    right = y.getShape().drop_back(2);
  size_t shared = std::min(left.size(), right.size());
  SmallVector<int64_t> shape;
  if (broadcasts ? !OpTrait::util::getBroadcastedShape(left, right, shape)
                 : failed(verifyCompatibleShape(left.take_front(shared),
                                                right.take_front(shared))))
    return op->emitOpError("cannot pair the batches of ") << x << " and " << y;
  shape.resize(std::max(left.size(), right.size()), unknown);
  shape.push_back(x.getDimSize(x.getRank() - (adjX ? 1 : 2)));
  shape.push_back(y.getDimSize(y.getRank() - (adjY ? 2 : 1)));
  return resultShape(op, shape);
}

static int64_t channelAxis(StringRef layout, int64_t rank) {
  return layout == "NHWC" ? rank - 1 : 1;
}

LogicalResult hasChannels(Operation *op, StringRef layout) {
  return minRank(op, 0, layout == "NHWC" ? 2 : 3);
}

LogicalResult biasAdd(BiasAddOp op) {
  RankedTensorType value = declaredType(op.getValue()),
                   bias = declaredType(op.getBias());
  if (value &&
      differ(sizeAt(value, channelAxis(op.getDataFormat(), value.getRank())),
             sizeAt(bias, 0)))
    return op.emitOpError("needs a bias for each channel of ")
           << value << ", not " << bias;
  return success();
}

static int64_t intAt(ArrayAttr array, int64_t index) {
  return cast<IntegerAttr>(array[index]).getInt();
}

static LogicalResult listOf(Operation *op, StringRef name, ArrayAttr array,
                            size_t length, int64_t least) {
  if (array.size() == length &&
      llvm::all_of(array.getAsRange<IntegerAttr>(),
                   [&](IntegerAttr value) { return value.getInt() >= least; }))
    return success();
  return op->emitOpError("needs ")
         << length << ' ' << name << " of " << least << " or more";
}

static LogicalResult steps(Operation *op, ArrayAttr strides,
                           ArrayAttr dilations) {
  return success(succeeded(listOf(op, "strides", strides, 4, 1)) &&
                 succeeded(listOf(op, "dilations", dilations, 4, 1)));
}

/// How many places a filter of size `taps` takes along `axis`; negative if the
/// filter is far too large.
static int64_t countWindows(Conv2DOp op, int64_t axis, int64_t size,
                            int64_t taps) {
  // Wide, so that no sizes overflow.
  __int128 room = size, stride = intAt(op.getStrides(), axis);
  if (op.getPadding() == "EXPLICIT")
    for (int64_t end : {0, 1})
      room += intAt(op.getExplicitPaddings(), 2 * axis + end);
  if (op.getPadding() != "SAME")
    room -= __int128{taps - 1} * intAt(op.getDilations(), axis);
  return static_cast<int64_t>((room + stride - 1) / stride);
}

LogicalResult conv2D(Conv2DOp op) {
  if (failed(rank(op, 0, 4)) || failed(rank(op, 1, 4)) ||
      failed(steps(op, op.getStrides(), op.getDilations())) ||
      (op.getPadding() == "EXPLICIT" &&
       failed(listOf(op, "explicit_paddings", op.getExplicitPaddings(), 8, 0))))
    return failure();
  if (getElementTypeOrSelf(op.getInput()) != op.getType().getElementType())
    return op.emitOpError("cannot change the element type");

  RankedTensorType input = declaredType(op.getInput()),
                   filter = declaredType(op.getFilter());
  int64_t channel = channelAxis(op.getDataFormat(), 4);
  int64_t depth = sizeAt(input, channel), group = sizeAt(filter, 2);
  if (depth != unknown && group != unknown &&
      (group == 0 || depth % group != 0))
    return op.emitOpError("cannot divide ")
           << depth << " channels into groups of " << group;

  int64_t shape[] = {sizeAt(input, 0), unknown, unknown, unknown};
  shape[channel] = sizeAt(filter, 3);
  for (int64_t i : {0, 1}) {
    int64_t axis = (channel == 1 ? 2 : 1) + i;
    if (sizeAt(input, axis) == unknown || sizeAt(filter, i) == unknown)
      continue;
    shape[axis] =
        countWindows(op, axis, sizeAt(input, axis), sizeAt(filter, i));
    if (shape[axis] < 0)
      return op.emitOpError("has a filter too large for axis ") << axis;
  }
  return resultShape(op, shape);
}

LogicalResult conv2DBackpropInput(Conv2DBackpropInputOp op) {
  if (failed(rank(op, 1, 4)) || failed(rank(op, 2, 4)) ||
      failed(resultRank(op, 0, 4)))
    return failure();
  return steps(op, op.getStrides(), op.getDilations());
}

LogicalResult einsum(EinsumOp op) {
  if (op.getNumOperands() != 1 && op.getNumOperands() != 2)
    return op.emitOpError("takes one or two operands");
  return success();
}

LogicalResult namesAxes(Operation *op) {
  RankedTensorType input = declaredType(op->getOperand(0));
  auto axes = constantInts(op->getOperand(1));
  if (!input || !axes)
    return success();
  for (int64_t axis : *axes)
    if (failed(axisWithin(op, axis, input.getRank())))
      return failure();
  return success();
}

LogicalResult reduction(Operation *op) {
  RankedTensorType axes = declaredType(op->getOperand(1));
  if (axes && axes.getRank() > 1)
    return op->emitOpError("needs one axis or a vector of them, not ") << axes;
  return axes ? namesAxes(op) : success();
}

LogicalResult sparseCrossEntropy(SparseSoftmaxCrossEntropyWithLogitsOp op) {
  if (differ(sizeAt(declaredType(op.getFeatures()), 0),
             sizeAt(declaredType(op.getLabels()), 0)))
    return op.emitOpError("needs a label for each row of features");
  return success();
}

LogicalResult unsortedSegments(UnsortedSegmentSumOp op) {
  RankedTensorType data = declaredType(op.getData()),
                   ids = declaredType(op.getSegmentIds());
  if (data && ids &&
      failed(verifyCompatibleShape(ids.getShape(),
                                   data.getShape().take_front(ids.getRank()))))
    return op.emitOpError("cannot group ") << data << " by " << ids;
  auto count = constantInts(op.getNumSegments());
  if (count && count->front() < 0)
    return op.emitOpError("has a negative number of segments");
  return success();
}

} // namespace assay::tf::verify
