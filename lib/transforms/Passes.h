// The entry points of the in-tree compiler.

#ifndef ASSAY_LIB_TRANSFORMS_PASSES_H
#define ASSAY_LIB_TRANSFORMS_PASSES_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Pass/Pass.h"

namespace assay {

enum class RuleSet {
  /// Each rule guarded to where it is exact or differs only by rounding.
  Default,
  /// The same rules with no guards, as TensorFlow first published them.
  TF2019,
};

/// Gives the `tf` dialect its rules, folders and shape functions. A context
/// keeps the first rule set that it is given. `Compiler.h` shows how to change
/// them afterwards.
void registerCompilerExtensions(mlir::DialectRegistry &registry,
                                RuleSet rules = RuleSet::Default);

/// The names of the declarative rules, which both rule sets share. They are
/// the debug names that `canonicalize{disable-patterns=NAME}` takes.
llvm::ArrayRef<llvm::StringRef> getRuleNames();

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "lib/transforms/Passes.h.inc"

} // namespace assay

#endif // ASSAY_LIB_TRANSFORMS_PASSES_H
