// Modules as the text that goes to, and comes from, another process.

#ifndef ASSAY_TARGETS_MODULETEXT_H
#define ASSAY_TARGETS_MODULETEXT_H

#include "oracles/judge/Compiled.h"

namespace assay {

/// Respells boolean constants in hex as lists. MLIR versions disagree on
/// whether such a constant has a bit or a byte for each element.
std::string spellOutBooleans(llvm::StringRef text);

/// Prints `module` with the `tf.versions` without which TensorFlow's shape
/// inference does nothing, and with its Placeholders numbered.
std::string printForCompiler(mlir::ModuleOp module);

/// Reads a compiler's output. It is not verified: the compiler's own verifier
/// is the one that counts.
Compiled parseOutput(llvm::StringRef text, mlir::MLIRContext *context);

} // namespace assay

#endif // ASSAY_TARGETS_MODULETEXT_H
