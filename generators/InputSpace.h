// Guesses at the inputs of a function, from what its text gives away.

#ifndef ASSAY_GENERATORS_INPUTSPACE_H
#define ASSAY_GENERATORS_INPUTSPACE_H

#include "generators/Values.h"
#include "oracles/interpreter/Interpreter.h"

namespace assay {

class InputSpace {
public:
  /// Stops as `Unsupported` on an input type that has no plain values.
  InputSpace(mlir::func::FuncOp function, Choices &choices);

  size_t size() const { return types.size(); }
  /// Whether any input leaves its shape open.
  bool hasOpenShapes() const;

  /// An input whose open dimensions have `size`, or any size without one.
  Input draw(std::optional<int64_t> size, Flavor flavor);
  /// Changes one of the inputs that `failed` depends on. `nearby` holds the
  /// shapes of the last values that the run computed.
  void repair(Input &input, mlir::Operation *failed,
              llvm::ArrayRef<Shape> nearby);

private:
  int64_t guessSize(llvm::ArrayRef<Shape> nearby);
  Shape guessShape(llvm::ArrayRef<Shape> nearby);
  /// `wish`, as far as the type of input `index` allows.
  Shape fit(size_t index, Shape wish,
            llvm::function_ref<int64_t()> otherSize) const;
  Tensor guessValues(DType type, Dims shape, llvm::ArrayRef<Shape> nearby);
  size_t suspectOf(mlir::Operation *failed);

  mlir::func::FuncOp function;
  Choices &choices;
  llvm::SmallVector<mlir::Type> types;
  /// The shapes that the function's types mention, dynamic sizes included.
  llvm::SmallVector<Shape> mentioned;
};

} // namespace assay

#endif // ASSAY_GENERATORS_INPUTSPACE_H
