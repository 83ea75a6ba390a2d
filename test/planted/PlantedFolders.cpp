// Mistakes in folders.

#include "lib/transforms/Compiler.h"
#include "test/planted/PlantedFaults.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace assay;
using namespace mlir;

namespace {

using Constants = ArrayRef<Attribute>;
/// Gives null where it does not apply.
using Fold = OpFoldResult (*)(Operation *, Constants);

PlantedFault folder(StringRef name, StringRef op, Fold fold) {
  return {name.str(), "fold:" + op.str(), [=](Compiler &compiler) {
            compiler.folders.set(
                op, [=](Operation *op, Constants constants, auto &results) {
                  OpFoldResult result = fold(op, constants);
                  if (result)
                    results.push_back(result);
                  return success(!result.isNull());
                });
          }};
}

OpFoldResult firstOperandIf(bool condition, Operation *op) {
  if (condition && op->getOperand(0).getType() == op->getResult(0).getType())
    return op->getOperand(0);
  return {};
}

OpFoldResult integerResult(Operation *op, ArrayRef<int64_t> shape,
                           ArrayRef<APInt> values) {
  return DenseElementsAttr::get(
      RankedTensorType::get(shape, getElementTypeOrSelf(op->getResult(0))),
      values);
}

OpFoldResult countResult(Operation *op, int64_t count) {
  unsigned width =
      getElementTypeOrSelf(op->getResult(0)).getIntOrFloatBitWidth();
  return integerResult(op, {}, APInt(width, count));
}

/// Folds two integer constants of one shape.
OpFoldResult
pairwise(Operation *op, Constants constants,
         function_ref<APInt(const APInt &, const APInt &)> combine) {
  auto a = dyn_cast_if_present<DenseIntElementsAttr>(constants[0]);
  auto b = dyn_cast_if_present<DenseIntElementsAttr>(constants[1]);
  if (!a || !b || a.getType() != b.getType())
    return {};
  SmallVector<APInt> values;
  for (auto [x, y] : llvm::zip_equal(a, b))
    values.push_back(combine(x, y));
  return integerResult(op, a.getType().getShape(), values);
}

} // namespace

void assay::addPlantedFolders(std::vector<PlantedFault> &faults) {
  faults.insert(
      faults.end(),
      {
          folder("MaximumIgnoresUnsigned", "tf.Maximum",
                 [](Operation *op, Constants constants) {
                   return pairwise(op, constants, llvm::APIntOps::smax);
                 }),
          folder(
              "FloorDivTruncates", "tf.FloorDiv",
              [](Operation *op, Constants constants) {
                bool isUnsigned =
                    getElementTypeOrSelf(op->getOperand(0)).isUnsignedInteger();
                return pairwise(op, constants,
                                [&](const APInt &a, const APInt &b) {
                                  return b.isZero()   ? b
                                         : isUnsigned ? a.udiv(b)
                                                      : a.sdiv(b);
                                });
              }),
          folder("SizeSkipsDynamicSizes", "tf.Size",
                 [](Operation *op, Constants) -> OpFoldResult {
                   auto type =
                       dyn_cast<RankedTensorType>(op->getOperand(0).getType());
                   if (!type)
                     return {};
                   int64_t count = 1;
                   for (int64_t size : type.getShape())
                     count *= ShapedType::isDynamic(size) ? 1 : size;
                   return countResult(op, count);
                 }),
          folder("RankCrashesOnUnranked", "tf.Rank",
                 [](Operation *op, Constants) {
                   auto type =
                       dyn_cast<RankedTensorType>(op->getOperand(0).getType());
                   return countResult(op, std::ssize(type.getShape()));
                 }),
          folder("ReshapeTrustsEqualTypes", "tf.Reshape",
                 [](Operation *op, Constants) {
                   return firstOperandIf(
                       isa<RankedTensorType>(op->getOperand(0).getType()), op);
                 }),
          folder("SliceIgnoresSize", "tf.Slice",
                 [](Operation *op, Constants constants) {
                   return firstOperandIf(
                       constants[1] && matchPattern(constants[1], m_Zero()),
                       op);
                 }),
          folder("TransposeTrustsEqualShapes", "tf.Transpose",
                 [](Operation *op, Constants) {
                   return firstOperandIf(
                       cast<ShapedType>(op->getOperand(0).getType())
                           .hasStaticShape(),
                       op);
                 }),
      });
}
