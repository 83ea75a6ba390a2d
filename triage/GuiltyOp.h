// Says which op of a minimal program a folder or a shape function got wrong.

#ifndef ASSAY_TRIAGE_GUILTYOP_H
#define ASSAY_TRIAGE_GUILTYOP_H

#include "triage/Finding.h"

namespace assay {

/// The ops of a module in order, without constants, functions and terminators.
llvm::SmallVector<mlir::Operation *> computingOps(mlir::ModuleOp module);
/// Their names, sorted and each once.
std::string opNamesOf(mlir::ModuleOp module);

/// Whether the output is invalid, and the verifier names `op`.
bool isComplainedOf(const Finding &finding, mlir::Operation *op);

/// `folded` is what folding alone makes of the finding's program.
llvm::StringRef opOfFolder(const Finding &finding, const Compiled &folded);
llvm::StringRef opOfShapeFunction(const Finding &finding, Target &target);

} // namespace assay

#endif // ASSAY_TRIAGE_GUILTYOP_H
