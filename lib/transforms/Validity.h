// Asks verifiers whether a change would leave valid IR.
//
// Types and constants that a pass makes visible can show a verifier that an op
// would fail. That op may sit in a branch that never runs, so the program is
// still a good one, and the pass must hold the change back.

#ifndef ASSAY_LIB_TRANSFORMS_VALIDITY_H
#define ASSAY_LIB_TRANSFORMS_VALIDITY_H

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/SymbolTable.h"

namespace assay {

/// While it lives, this thread's diagnostics go nowhere.
class QuietVerifier {
public:
  explicit QuietVerifier(mlir::MLIRContext *context);

  /// Verifies the op, but no op in its regions.
  bool accepts(mlir::Operation *op) const;
  bool acceptsSymbolUses(mlir::Operation *op,
                         mlir::SymbolTableCollection &symbols) const;

  /// Whether all users of `value` would verify with `replacement` instead.
  bool usersAccept(mlir::Value value, mlir::Value replacement) const;

private:
  mlir::ScopedDiagnosticHandler silence;
};

} // namespace assay

#endif // ASSAY_LIB_TRANSFORMS_VALIDITY_H
