// Softmax and its logarithm, along the last axis.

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

void assay::registerSoftmaxOps(OpRegistry &ops) {
  ops.add("Softmax", kFloats, softmax);
  ops.add("LogSoftmax", kFloats, logSoftmax);
}
