// Edits a copy of a program, and keeps its signature and its input in step.

#ifndef ASSAY_TRIAGE_REDUCE_EDITOR_H
#define ASSAY_TRIAGE_REDUCE_EDITOR_H

#include "mlir/IR/IRMapping.h"
#include "oracles/judge/Program.h"

namespace assay {

/// A program, with the values of its run on the first trial.
class Recording {
public:
  /// `kernels`, which may be null, runs the ops that have no semantics.
  Recording(const Program &program, Engine *kernels);

  /// What `value` first held, or else zeros of its type. Null for handles.
  Tensor valueOf(mlir::Value value) const;
  bool wasComputed(mlir::Value value) const { return values.contains(value); }
  /// The tensor of the input that feeds an argument or a Placeholder.
  Tensor inputFor(mlir::Value value) const { return fed.lookup(value); }

  /// Runs an edit of the program, which may have made a loop endless. It stops
  /// at twice the work of this one.
  Outcome runEdited(const Program &edited, ValueObserver observe = {}) const;

  const Program &program;
  mlir::func::FuncOp entry;
  /// Whether the first trial ends without an error.
  bool runs = false;
  Engine *const kernels;
  /// The ops inside functions, in order and without terminators.
  std::vector<mlir::Operation *> ops;
  /// Finds the program's functions by name, for all proposals.
  mutable mlir::SymbolTableCollection symbols;

private:
  llvm::DenseMap<mlir::Value, Tensor> values, fed;
  int64_t work = 0;
};

/// The input of the first trial, or nothing.
inline llvm::ArrayRef<Tensor> firstInput(const Program &program) {
  return program.trials.empty() ? llvm::ArrayRef<Tensor>()
                                : program.trials.front().input;
}
/// The arguments and Placeholders of a function, in the order of an `Input`.
llvm::SmallVector<mlir::Value> fedValues(mlir::func::FuncOp function);
bool isConstant(mlir::Operation *op);
/// Whether `value` is a tensor of numbers or booleans.
bool holdsNumbers(mlir::Value value);
/// The elements of a dense attribute of numbers. Null for any other.
Tensor numbersIn(mlir::Attribute attribute);
/// Runs a version of the entry function on the reference semantics.
Outcome runFirstTrial(const Program &program, mlir::func::FuncOp entry,
                      Engine *kernels, ValueObserver observe = {});

class Editor {
public:
  explicit Editor(const Recording &source);

  /// The copy of a part of the source.
  mlir::Operation *operator[](mlir::Operation *op) { return copies.lookup(op); }
  mlir::Value operator[](mlir::Value value) { return copies.lookup(value); }

  enum class Cut { ToArgument, ToConstant };
  /// Gives the users of a value of the source its recorded value instead.
  /// Outside the entry function that is always a constant.
  bool cut(mlir::Value value, Cut how);
  /// Erases an op of the copy that has no uses. What only it needed goes too.
  void erase(mlir::Operation *op);
  void dropOperand(mlir::Operation *op, unsigned index);
  /// Lets an op go if nothing uses it in the end.
  void release(mlir::Value value);
  /// Makes the entry function give these values of the copy.
  void setResults(mlir::ValueRange values);
  /// The `return` of the entry function, if it has only one.
  mlir::Operation *exit();

  /// The edited program, which may not be valid.
  Program finish();

  const Recording &source;
  Program program;
  /// What feeds each argument and Placeholder of the copy.
  llvm::DenseMap<mlir::Value, Tensor> input;
  /// Whether arguments and private functions go even if they never had a use.
  bool sweep = false;
  /// Whether the edit may have changed shapes, so that types must follow.
  bool retype = false;

private:
  void eraseReleased();
  void updateSignatures();
  void eraseUnusedArguments();
  void eraseUnusedFunctions();

  mlir::IRMapping copies;
  llvm::DenseSet<mlir::Operation *> released;
};

} // namespace assay

#endif // ASSAY_TRIAGE_REDUCE_EDITOR_H
