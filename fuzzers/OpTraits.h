// What is special about an op and its operands, as rewrite rules see it.

#ifndef ASSAY_FUZZERS_OPTRAITS_H
#define ASSAY_FUZZERS_OPTRAITS_H

#include "mlir/IR/Operation.h"

namespace assay {

/// Sorted, without repeats, and the same in every context.
using OpTraits = llvm::SmallVector<uint64_t, 8>;

/// The op's producers, constants, flags and types, coarsely.
OpTraits traitsOf(mlir::Operation *op);
/// Leaves out whether the elements are floats, integers and so on.
void dropElementType(OpTraits &traits);

} // namespace assay

#endif // ASSAY_FUZZERS_OPTRAITS_H
