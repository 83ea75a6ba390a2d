// What a compiler did to a program, as far as the two versions show it.

#ifndef ASSAY_FUZZERS_REWRITEFEATURES_H
#define ASSAY_FUZZERS_REWRITEFEATURES_H

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// A number for each kind of op, by name and whether it rounds, that the
/// compiler removed, and one for each that it added. They are the same in every
/// run. With `byElementType`, each element type makes a kind of its own.
llvm::SmallVector<uint64_t> rewriteFeatures(mlir::ModuleOp before,
                                            mlir::ModuleOp after,
                                            bool byElementType = false);

} // namespace assay

#endif // ASSAY_FUZZERS_REWRITEFEATURES_H
