// The shapes of input to cover, where a proof does not hold for all.

#ifndef ASSAY_ORACLES_SOLVER_INPUTSHAPES_H
#define ASSAY_ORACLES_SOLVER_INPUTSHAPES_H

#include "oracles/interpreter/Interpreter.h"

namespace assay::proof {

/// The element type and the shape of each tensor of an input.
using InputShape = llvm::SmallVector<std::pair<DType, Shape>, 4>;

InputShape shapeOf(const Input &input);
/// The positions of the types that admit more than one shape.
llvm::SmallVector<size_t> openPositions(llvm::ArrayRef<mlir::Type> types);
/// The shapes at `positions`: `([2,3], [])`.
std::string describe(const InputShape &shapes,
                     llvm::ArrayRef<size_t> positions);

/// At most `count` shapes that `types` admit: those of the hints, then others
/// in which open sizes are 0, 1 or more. Stops unless the types are numbers.
std::vector<InputShape> shapesToCover(llvm::ArrayRef<mlir::Type> types,
                                      llvm::ArrayRef<Input> hints,
                                      size_t count);

} // namespace assay::proof

#endif // ASSAY_ORACLES_SOLVER_INPUTSHAPES_H
