// What a compiler did to a program, as far as the two versions show it. These
// features guide a campaign where the compiler's code cannot be watched, too.

#ifndef ASSAY_FUZZERS_REWRITEFEATURES_H
#define ASSAY_FUZZERS_REWRITEFEATURES_H

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// A number for each kind of op that the compiler removed, and one for each
/// that it added. A kind is a name, a class of element types and a class of
/// shapes. The numbers are sorted, and the same in every run.
std::vector<uint64_t> rewriteFeatures(mlir::ModuleOp before,
                                      mlir::ModuleOp after);

/// The same without the classes of shapes, and with one number for all folding
/// of constants.
std::vector<uint64_t> coarsen(llvm::ArrayRef<uint64_t> features);

} // namespace assay

#endif // ASSAY_FUZZERS_REWRITEFEATURES_H
