// Finds places in a finished program, and makes the ops and values to put
// there.

#ifndef ASSAY_GENERATORS_CONTROL_EDITOR_H
#define ASSAY_GENERATORS_CONTROL_EDITOR_H

#include "generators/Choices.h"
#include "mlir/IR/Builders.h"
#include "oracles/judge/Program.h"
#include "llvm/ADT/SetVector.h"

namespace assay {

using Values = llvm::SmallVector<mlir::Value>;

/// Neighbouring ops of one block, and the values that cross their border.
struct Span {
  /// From `first` to `last`, both included.
  Span(mlir::Operation *first, mlir::Operation *last);

  bool contains(mlir::Operation *op) const;
  /// Has the ops inside use `replacement` for one of the inputs.
  void replaceInput(mlir::Value input, mlir::Value replacement) const;
  /// Has the ops outside use `replacement` for one of the outputs.
  void replaceOutput(mlir::Value output, mlir::Value replacement) const;
  void moveToEnd(mlir::Block *block) const;

  llvm::SmallVector<mlir::Operation *> ops;
  llvm::SmallSetVector<mlir::Value, 8> inputs;
  Values outputs;
};

bool isPlainTensor(mlir::Value value);
bool isConstant(mlir::Value value);
/// Whether an op can be moved and copied as an ordinary one.
bool isMovable(mlir::Operation *op);
/// Whether one value can hold either: plain tensors of one element type, or
/// handles of one type.
bool areAlike(mlir::Value a, mlir::Value b);
mlir::TensorType tensorTypeOf(mlir::Value value);

class Editor {
public:
  Editor(Program &program, Choices &choices);

  Program &program;
  Choices &choices;
  /// New ops go where this points.
  mlir::OpBuilder ir;
  /// What an edit offers to the next one, whose span then holds it.
  mlir::Operation *offered = nullptr;

  /// An op that `fits`, or null. Those directly in the entry are more likely.
  mlir::Operation *drawOp(llvm::function_ref<bool(mlir::Operation *)> fits);
  /// A few ops to wrap. Points the builder in front of them.
  std::optional<Span> drawSpan();
  /// A plain value that is computed and used, or null. Points the builder
  /// behind it.
  mlir::Value drawValue();
  /// A value in scope that `fits`, or null.
  mlir::Value visible(llvm::function_ref<bool(mlir::Value)> fits);

  /// Adds `tf.NAME`.
  mlir::Operation *create(llvm::StringRef name, mlir::ValueRange operands,
                          mlir::TypeRange types = {},
                          llvm::ArrayRef<mlir::NamedAttribute> attrs = {},
                          unsigned regions = 0);
  mlir::Value compute(llvm::StringRef name, mlir::ValueRange operands,
                      mlir::Type type,
                      llvm::ArrayRef<mlir::NamedAttribute> attrs = {});
  mlir::Value constant(const Tensor &value);
  mlir::Value number(int64_t value);
  bool isInEntry();
  /// A new argument of the entry, with a value for each trial.
  mlir::Value argument(mlir::Type type, llvm::function_ref<Tensor()> draw);
  /// A constant or an argument, which is among `options`.
  mlir::Value scalar(DType type, std::initializer_list<int> options);
  /// A boolean scalar: constant, given or computed.
  mlir::Value predicate();
  /// The same value under a type that says less.
  mlir::Value blur(mlir::Value value);
  /// A value to use in place of `like`, mostly of the same shape. Null only for
  /// a handle that has no peer in scope.
  mlir::Value standIn(mlir::Value like);
  /// A plain value with the elements of `value` and a larger shape.
  mlir::Value enlarge(mlir::Value value);
  /// A value of the same rank as `value`, and a row less if it has any.
  mlir::Value shrink(mlir::Value value);
  /// Other ops that give a value for each output of `span`.
  Values alternativeTo(const Span &span);
  /// Makes a plain value a result of the entry, if it is in scope at the end.
  void expose(mlir::Value value);

  mlir::Type scalarType(DType type);
  /// `type`, or at times one that says less.
  mlir::TensorType loosen(mlir::Type type);
  /// Mostly true; `settle` takes it back where it is not.
  mlir::NamedAttribute statelessAttr();

private:
  /// A tensor of any type and shape, to be tested for truth.
  mlir::Value anyTensor();

  const unsigned loosenChance;
};

/// Erases the unused private functions that call the entry, whose calls an edit
/// of its signature would leave behind.
void eraseCallersOfEntry(Program &program);

/// A new list of this type, or null if the type does not say what it holds.
mlir::Value drawList(Editor &e, mlir::Type type);

/// A shape that `type` admits.
Shape drawShapeFor(Choices &choices, mlir::TensorType type);

} // namespace assay

#endif // ASSAY_GENERATORS_CONTROL_EDITOR_H
