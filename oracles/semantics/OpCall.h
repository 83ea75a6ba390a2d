// One execution of one op: all that its meaning may depend on.

#ifndef ASSAY_ORACLES_SEMANTICS_OPCALL_H
#define ASSAY_ORACLES_SEMANTICS_OPCALL_H

#include "mlir/IR/Operation.h"
#include "oracles/tensor/Tensor.h"

namespace assay {

/// It holds no declared shapes, so that a wrong one cannot agree with itself.
struct OpCall {
  /// Without the dialect: `AddV2`.
  llvm::StringRef name;
  llvm::ArrayRef<Tensor> operands;
  /// While generating, empty for ops whose operands decide them.
  llvm::ArrayRef<DType> resultTypes;
  /// The attributes: those of `op`, or `attrs` while there is no op yet.
  mlir::Operation *op = nullptr;
  llvm::ArrayRef<mlir::NamedAttribute> attrs;

  mlir::Attribute attr(llvm::StringRef key) const;
  int64_t intAttr(llvm::StringRef key, int64_t byDefault = 0) const;
  double floatAttr(llvm::StringRef key, double byDefault) const;
  bool boolAttr(llvm::StringRef key, bool byDefault = false) const;
  llvm::StringRef stringAttr(llvm::StringRef key,
                             llvm::StringRef byDefault = "") const;
  Shape intsAttr(llvm::StringRef key, Dims byDefault = {}) const;
};

/// Runs single ops. Stops by throwing an `EvalError`.
class Engine {
public:
  virtual ~Engine() = default;
  virtual Tensors run(const OpCall &call) = 0;
  /// The way that a run goes at a boolean scalar. Every branch, loop and Assert
  /// asks here.
  virtual bool decide(const Tensor &predicate) { return predicate.ints()[0]; }
};

} // namespace assay

#endif // ASSAY_ORACLES_SEMANTICS_OPCALL_H
