// Why an evaluation stopped. Thrown by semantics and domains, and turned into a
// value by the interpreter, so that an op's definition reads straight down.

#ifndef ASSAY_ORACLES_TENSOR_EVALERROR_H
#define ASSAY_ORACLES_TENSOR_EVALERROR_H

#include "llvm/ADT/Twine.h"

#include <string>

namespace assay {

enum class Stop {
  /// TensorFlow's kernel reports an error for these operands.
  RuntimeError,
  /// TensorFlow has no CPU kernel for this op on these types or shapes.
  NoKernel,
  /// A value contradicts its declared type.
  TypeContradiction,
  /// The kernel's result depends on the build or the element's position.
  Undefined,
  /// The judge cannot evaluate this.
  Unsupported,
  /// A stated limit on elements, steps or depth was passed.
  Limit,
  /// A shape, index or branch depends on a value that the domain does not know
  /// exactly.
  Uncertain,
  /// The kernel killed its process, or did not end.
  KernelCrash,
};

struct EvalError {
  Stop kind;
  std::string message;
};

[[noreturn]] inline void stop(Stop kind, const llvm::Twine &message) {
  throw EvalError{kind, message.str()};
}

/// States a check that the kernel makes on its operands.
inline void require(bool condition, const llvm::Twine &otherwise) {
  if (!condition)
    stop(Stop::RuntimeError, otherwise);
}

} // namespace assay

#endif // ASSAY_ORACLES_TENSOR_EVALERROR_H
