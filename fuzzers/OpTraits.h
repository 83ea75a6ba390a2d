// What is special about an op and its operands, as rewrite rules see it.

#ifndef ASSAY_FUZZERS_OPTRAITS_H
#define ASSAY_FUZZERS_OPTRAITS_H

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// Sorted, without repeats, and the same in every context.
using OpTraits = llvm::SmallVector<uint64_t, 8>;

/// The op's producers, constants, flags and types, coarsely.
OpTraits traitsOf(mlir::Operation *op);
/// Leaves out whether the elements are floats, integers and so on.
void dropElementType(OpTraits &traits);

/// The ops of a program, each by its name and traits. It holds no IR.
using Sketch = std::vector<std::pair<std::string, OpTraits>>;
Sketch sketchOf(mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_FUZZERS_OPTRAITS_H
