// What a compiler made of one module.

#ifndef ASSAY_ORACLES_JUDGE_COMPILED_H
#define ASSAY_ORACLES_JUDGE_COMPILED_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace assay {

struct Compiled {
  enum class Status {
    Ok,
    /// The compiler's parser or verifier refused the input.
    Rejected,
    /// The compiler accepts the output, but the judge cannot read it.
    Unreadable,
    Crash,
    Hang,
    PassFailure,
    InvalidIR,
  };

  Status status = Status::Ok;
  /// The diagnostic, or how the process died.
  std::string message;
  /// Set when the status is `Ok`.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// Blocks of the compiler's code that it ran, if those are being watched.
  std::vector<uint32_t> reached;
};

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_COMPILED_H
