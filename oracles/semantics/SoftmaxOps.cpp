// Softmax, its logarithm and its loss, along the last axis.

#include "oracles/semantics/OpRegistry.h"

using namespace assay;

static Expr shiftedLogits(const OpContext &op) {
  require(op[0].rank() >= 1, "the logits are a scalar");
  return op[0] - reduceLastAxis(BinaryFn::Max, op[0]);
}

static Expr softmax(const OpContext &op) {
  Expr powers = exp(shiftedLogits(op));
  return powers *
         apply(UnaryFn::Reciprocal, reduceLastAxis(BinaryFn::Add, powers));
}

static Expr logSoftmax(const OpContext &op) {
  Expr shifted = shiftedLogits(op);
  return shifted - log(reduceLastAxis(BinaryFn::Add, exp(shifted)));
}

static Tensors sparseCrossEntropy(const OpContext &op) {
  Expr labels = op[1];
  require(op[0].rank() == 2 && labels.shape() == Dims(op[0].dim(0)),
          "the logits are not a matrix with a label for each row");
  int64_t classes = op[0].dim(1);
  require(classes > 0, "there are no classes");
  Shape picked = labels.ints();
  for (auto [row, label] : llvm::enumerate(picked)) {
    require(0 <= label && label < classes, "a label is out of range");
    label += int64_t(row) * classes;
  }
  Expr shifted = shiftedLogits(op), powers = exp(shifted);
  Expr total = reduceLastAxis(BinaryFn::Add, powers);
  Tensor hot = Tensor::zeros(powers.dtype(), powers.shape());
  for (int64_t index : picked)
    hot.setNumber(index, 1);
  return {reshape(log(total), labels.shape()) -
              op.wrap(op.domain.gather(shifted, labels.shape(), picked)),
          powers / total - op.wrap(hot)};
}

void assay::registerSoftmaxOps(OpRegistry &ops) {
  ops.add("Softmax", kFloats, softmax);
  ops.add("LogSoftmax", kFloats, logSoftmax);
  ops.add("SparseSoftmaxCrossEntropyWithLogits", kFloats, sparseCrossEntropy);
}
