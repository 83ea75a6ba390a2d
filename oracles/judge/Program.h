// A function to judge, and the inputs to judge it on.

#ifndef ASSAY_ORACLES_JUDGE_PROGRAM_H
#define ASSAY_ORACLES_JUDGE_PROGRAM_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "oracles/interpreter/Interpreter.h"

namespace assay {

struct Trial {
  Input input;
  /// What the reference evaluator makes of the input, once that is known.
  std::optional<Outcome> expected;
};

struct Program {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// A function of `module`.
  mlir::func::FuncOp entry;
  llvm::SmallVector<Trial, 3> trials;

  /// A copy to edit, which therefore has no expected outcomes.
  Program clone() const;
  /// The function of another version of the module that stands for `entry`.
  mlir::func::FuncOp entryIn(mlir::ModuleOp other) const;
};

/// The ops inside the functions of a module, without their terminators.
size_t countOps(mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_PROGRAM_H
