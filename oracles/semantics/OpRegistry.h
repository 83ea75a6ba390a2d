// The ops that have reference semantics, and the types that they run on.

#ifndef ASSAY_ORACLES_SEMANTICS_OPREGISTRY_H
#define ASSAY_ORACLES_SEMANTICS_OPREGISTRY_H

#include "oracles/semantics/Expr.h"
#include "oracles/semantics/OpCall.h"
#include "llvm/ADT/StringMap.h"

#include <deque>
#include <functional>

namespace assay {

/// What an op's definition sees.
struct OpContext : OpCall {
  Domain &domain;

  Expr operator[](size_t index) const;
  Expr wrap(Tensor tensor) const { return {domain, std::move(tensor)}; }
  DType resultType(size_t index = 0) const;
  /// The meaning of another op, for ops that are made of others. Its attributes
  /// take their defaults.
  Expr call(llvm::StringRef other, llvm::ArrayRef<Tensor> arguments) const;
};

struct OpInfo {
  /// Unary and binary ops are generated without a recipe of their own.
  enum class Form { Unary, Binary, Other };
  /// `typedOperand` of an op that takes its element type from its result.
  static constexpr int kResult = -1;

  llvm::StringRef name;
  Form form;
  /// The element types of `typedOperand` that have a CPU kernel.
  TypeSet types;
  int typedOperand;
  std::function<Tensors(const OpContext &)> meaning;
};

class OpRegistry {
public:
  static const OpRegistry &get();

  const OpInfo *find(llvm::StringRef name) const { return byName.lookup(name); }
  const std::deque<OpInfo> &all() const { return ops; }

  void unary(llvm::StringRef name, TypeSet types,
             Expr (*meaning)(const Expr &));
  void unary(llvm::StringRef name, TypeSet types, UnaryFn fn);
  /// The operands broadcast, as far as TensorFlow's kernels can.
  void binary(llvm::StringRef name, TypeSet types,
              Expr (*meaning)(const Expr &, const Expr &));
  void binary(llvm::StringRef name, TypeSet types, BinaryFn fn);
  void add(llvm::StringRef name, TypeSet types,
           Expr (*meaning)(const OpContext &), int typedOperand = 0);
  void add(llvm::StringRef name, TypeSet types,
           Tensors (*meaning)(const OpContext &), int typedOperand = 0);

private:
  void insert(OpInfo info);

  std::deque<OpInfo> ops;
  llvm::StringMap<const OpInfo *> byName;
};

/// Stops as `NoKernel` if the operands alternate in more ways than the
/// elementwise kernels are built for.
void requireBroadcastKernel(Dims left, Dims right);

void registerUnaryOps(OpRegistry &ops);

void registerBroadcastingOps(OpRegistry &ops);

void registerValueOps(OpRegistry &ops);

void registerReductionOps(OpRegistry &ops);
void registerRankingOps(OpRegistry &ops);
void registerProductOps(OpRegistry &ops);
void registerEinsumOp(OpRegistry &ops);
void registerWindowOps(OpRegistry &ops);
void registerLayerOps(OpRegistry &ops);
void registerSuppressionOps(OpRegistry &ops);

void registerShapeOps(OpRegistry &ops);
void registerJoiningOps(OpRegistry &ops);
void registerSlicingOps(OpRegistry &ops);
void registerLayoutOps(OpRegistry &ops);
void registerBlockOps(OpRegistry &ops);
void registerIndexingOps(OpRegistry &ops);
void registerDiagonalOps(OpRegistry &ops);

void registerSoftmaxOps(OpRegistry &ops);

} // namespace assay

#endif // ASSAY_ORACLES_SEMANTICS_OPREGISTRY_H
