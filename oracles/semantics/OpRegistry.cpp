#include "oracles/semantics/OpRegistry.h"

using namespace assay;

Expr OpContext::operator[](size_t index) const {
  require(index < operands.size(), "an operand is missing");
  return wrap(operands[index]);
}

DType OpContext::resultType(size_t index) const {
  require(index < resultTypes.size(), "a result is missing");
  return resultTypes[index];
}

Expr OpContext::call(llvm::StringRef other,
                     llvm::ArrayRef<Tensor> arguments) const {
  return wrap(
      OpRegistry::get().find(other)->meaning({{other, arguments}, domain})[0]);
}

const OpRegistry &OpRegistry::get() {
  static const OpRegistry *registry = [] {
    auto *ops = new OpRegistry;
    registerUnaryOps(*ops);
    registerBroadcastingOps(*ops);
    registerValueOps(*ops);
    registerReductionOps(*ops);
    registerRankingOps(*ops);
    registerProductOps(*ops);
    registerEinsumOp(*ops);
    registerWindowOps(*ops);
    registerLayerOps(*ops);
    registerSuppressionOps(*ops);
    registerShapeOps(*ops);
    registerJoiningOps(*ops);
    registerSlicingOps(*ops);
    registerLayoutOps(*ops);
    registerBlockOps(*ops);
    registerIndexingOps(*ops);
    registerDiagonalOps(*ops);
    registerSoftmaxOps(*ops);
    return ops;
  }();
  return *registry;
}

void OpRegistry::insert(OpInfo info) {
  const OpInfo &stored = ops.emplace_back(std::move(info));
  byName[stored.name] = &stored;
}

void assay::requireBroadcastKernel(Dims left, Dims right) {
  constexpr int kMaxRuns = 5;
  if (std::max(left.size(), right.size()) <= kMaxRuns)
    return;
  Shape shape = commonShape(left, right);
  if (elementCount(shape) == 0)
    return;
  Shape a = broadcastStrides(left, shape), b = broadcastStrides(right, shape);
  int runs = 0, previous = -1;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    int repeated = (a[axis] == 0) + 2 * (b[axis] == 0);
    if (shape[axis] != 1)
      runs += std::exchange(previous, repeated) != repeated;
  }
  if (runs > kMaxRuns)
    stop(Stop::NoKernel,
         "no kernel broadcasts " + toString(left) + " with " + toString(right));
}

template <typename Meaning>
static OpInfo unaryInfo(llvm::StringRef name, TypeSet types, Meaning meaning) {
  return {name, OpInfo::Form::Unary, types, 0,
          [meaning](const OpContext &op) { return Tensors{meaning(op[0])}; }};
}

template <typename Meaning>
static OpInfo binaryInfo(llvm::StringRef name, TypeSet types, Meaning meaning) {
  return {name, OpInfo::Form::Binary, types, 0, [meaning](const OpContext &op) {
            Expr x = op[0], y = op[1];
            requireBroadcastKernel(x.shape(), y.shape());
            return Tensors{meaning(x, y)};
          }};
}

void OpRegistry::unary(llvm::StringRef name, TypeSet types,
                       Expr (*meaning)(const Expr &)) {
  insert(unaryInfo(name, types, meaning));
}

void OpRegistry::unary(llvm::StringRef name, TypeSet types, UnaryFn fn) {
  insert(unaryInfo(name, types, [fn](const Expr &x) { return apply(fn, x); }));
}

void OpRegistry::binary(llvm::StringRef name, TypeSet types,
                        Expr (*meaning)(const Expr &, const Expr &)) {
  insert(binaryInfo(name, types, meaning));
}

void OpRegistry::binary(llvm::StringRef name, TypeSet types, BinaryFn fn) {
  insert(binaryInfo(name, types, [fn](const Expr &x, const Expr &y) {
    return apply(fn, x, y);
  }));
}

void OpRegistry::add(llvm::StringRef name, TypeSet types,
                     Expr (*meaning)(const OpContext &), int typedOperand) {
  insert({name, OpInfo::Form::Other, types, typedOperand,
          [meaning](const OpContext &op) { return Tensors{meaning(op)}; }});
}

void OpRegistry::add(llvm::StringRef name, TypeSet types,
                     Tensors (*meaning)(const OpContext &), int typedOperand) {
  insert({name, OpInfo::Form::Other, types, typedOperand, meaning});
}
