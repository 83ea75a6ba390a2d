// A copy of a specimen while one mutation edits it.

#ifndef ASSAY_GENERATORS_MUTATE_MUTANT_H
#define ASSAY_GENERATORS_MUTATE_MUTANT_H

#include "generators/control/Editor.h"
#include "generators/mutate/Specimen.h"
#include "oracles/semantics/OpRegistry.h"

namespace assay {

/// A mutation need not keep types true or remove what it leaves unused, and may
/// break the program: `finish` mends what it can and refuses the rest.
class Mutant {
  Specimen specimen;

public:
  /// `findDonor` gives the specimen to take ops from, or null.
  Mutant(const Specimen &parent, Choices &choices, Engine &engine,
         llvm::function_ref<const Specimen *()> findDonor);

  Program &program = specimen.program;
  Choices &choices;
  Engine &engine;
  const llvm::function_ref<const Specimen *()> findDonor;
  Editor editor;

  /// What a plain tensor was before the mutation; null if it is new, or if no
  /// lane computed it.
  const Lanes<Tensor> *lanesOf(mlir::Value value) const {
    return before.lookup(value);
  }

  /// An op with reference semantics that ran and `fits`, or null. Those that
  /// meet constants and other ops are more likely. Points the editor at it.
  mlir::Operation *drawOp(llvm::function_ref<bool(mlir::Operation *)> fits);
  /// An operand of such an op, or null.
  mlir::OpOperand *
  drawOperand(llvm::function_ref<bool(mlir::OpOperand &)> fits);
  /// A plain value that was computed or given, or null. Points the editor
  /// behind it.
  mlir::Value drawValue(llvm::function_ref<bool(mlir::Value)> fits);

  /// A new argument of the entry. Where that is out of scope, a constant.
  mlir::Value given(const Lanes<Tensor> &values);
  /// The input of a lane that a plain argument of the entry stands for; null
  /// for any other value.
  Tensor *inputOf(mlir::Value value, unsigned lane);
  /// Values for a new input, tame in the first lane and special in the second.
  Tensor drawInput(DType type, Dims shape, unsigned lane);
  /// The only way to erase an op: a new one may get its address.
  void erase(mlir::Operation *op);
  /// Says that `program` is now another one, whose types are true.
  void adoptSettled();

  /// Nothing unless the program now differs, verifies and runs.
  std::optional<Specimen> finish() &&;

private:
  void removeUnused();
  void removeUncalled();
  /// No run checks the types of code that none reaches. They stay true as long
  /// as that code is handed what it was handed before.
  bool leavesUnreachedCodeAlone() const;
  bool keptItsOperands(mlir::Operation *op) const;
  /// Whether operands that had one element type now have two. The reference
  /// semantics take that where they ignore an operand, but no kernel does.
  bool mixesTypes(mlir::Operation *op) const;
  /// Runs an edited program, derives its types, and checks it.
  bool mend();

  const Specimen &parent;
  llvm::DenseMap<mlir::Value, const Lanes<Tensor> *> before;
  llvm::DenseMap<mlir::Operation *, mlir::Operation *> origins;
  bool isSettled = false;
};

/// The reference semantics of a `tf` op on plain tensors, or null.
const OpInfo *infoOf(mlir::Operation *op);
/// Whether an op with operands made the value.
bool isComputed(mlir::Value value);

} // namespace assay

#endif // ASSAY_GENERATORS_MUTATE_MUTANT_H
