// The parts that `canonicalize` draws from the `tf` dialect.

#ifndef ASSAY_LIB_TRANSFORMS_CANONICALIZE_CANONICALIZE_H
#define ASSAY_LIB_TRANSFORMS_CANONICALIZE_CANONICALIZE_H

#include "lib/transforms/Compiler.h"
#include "lib/transforms/Passes.h"

namespace assay {

/// The declarative rules of Rules.td.
void populateRules(mlir::RewritePatternSet &patterns, RuleSet rules);

/// Patterns that replace a branch on a constant with the side taken.
void populateBranchPatterns(mlir::RewritePatternSet &patterns);

/// Patterns that keep the inputs of an island when its ops are erased.
void populateIslandPatterns(mlir::RewritePatternSet &patterns);

/// Needs the compiler's shape functions, which compute the constants.
void addFolders(Compiler &compiler);

/// Makes a pattern take back any rewrite that a verifier would refuse. The
/// pattern may only create ops and replace its root.
std::unique_ptr<mlir::RewritePattern>
keepValid(std::unique_ptr<mlir::RewritePattern> pattern);

} // namespace assay

#endif // ASSAY_LIB_TRANSFORMS_CANONICALIZE_CANONICALIZE_H
