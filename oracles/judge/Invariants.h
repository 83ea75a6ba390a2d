// What must hold between the versions of a module, whatever it computes.

#ifndef ASSAY_ORACLES_JUDGE_INVARIANTS_H
#define ASSAY_ORACLES_JUDGE_INVARIANTS_H

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// Whether two modules of one context are the same, but for the places of their
/// constants, which canonicalization shuffles on every run.
bool areSameProgram(mlir::ModuleOp left, mlir::ModuleOp right);

/// Shape inference only refines. Describes a type in a public signature that
/// `after` has loosened, or gives an empty string.
std::string findLoosenedType(mlir::ModuleOp before, mlir::ModuleOp after);

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_INVARIANTS_H
