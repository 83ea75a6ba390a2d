// Holds the interpreter's variables and lists to TensorFlow's kernels.

#ifndef ASSAY_FUZZERS_STATECONFORMANCE_H
#define ASSAY_FUZZERS_STATECONFORMANCE_H

#include "fuzzers/Conformance.h"

namespace assay {

class Kernels;

/// The ops that `checkStateConformance` takes.
llvm::SmallVector<llvm::StringRef> stateOpNames();

/// Compares at least `instances` calls of one op, each in a random history of
/// the ops of its family, with operands that are often wrong.
ConformanceReport checkStateConformance(llvm::StringRef op, Kernels &kernels,
                                        size_t instances, uint64_t seed);

} // namespace assay

#endif // ASSAY_FUZZERS_STATECONFORMANCE_H
