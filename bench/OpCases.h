// A call of each op on about a million elements.

#ifndef ASSAY_BENCH_OPCASES_H
#define ASSAY_BENCH_OPCASES_H

#include "oracles/semantics/OpRegistry.h"

namespace assay {

struct OpCase {
  std::vector<Tensor> operands;
  /// The entries of an MLIR dictionary.
  llvm::StringRef attrs;
  /// Only where the operands do not decide them.
  std::vector<DType> resultTypes;
};

/// An op with no case of its own gets `arity` square matrices, of float32 if it
/// takes that.
OpCase largeCase(const OpInfo &op, size_t arity);

} // namespace assay

#endif // ASSAY_BENCH_OPCASES_H
