// The limits on what assay reads. Parsers, verifiers and printers recurse, so
// what nests too deeply is refused before it reaches them.

#ifndef ASSAY_TRIAGE_LIMITS_H
#define ASSAY_TRIAGE_LIMITS_H

#include "llvm/Support/Error.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace assay {

constexpr size_t kMaxFileBytes = size_t(1) << 30;

llvm::Error checkIsText(llvm::StringRef path, llvm::StringRef text);

/// For MLIR, TableGen and JSON, before they are parsed.
llvm::Error checkBrackets(llvm::StringRef path, llvm::StringRef text);

/// For what bytecode and aliases can say without brackets.
llvm::Error checkNesting(llvm::StringRef path, mlir::Operation *root);

} // namespace assay

#endif // ASSAY_TRIAGE_LIMITS_H
