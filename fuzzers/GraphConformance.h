// Holds the token interpreter to TensorFlow's executor.

#ifndef ASSAY_FUZZERS_GRAPHCONFORMANCE_H
#define ASSAY_FUZZERS_GRAPHCONFORMANCE_H

#include "fuzzers/Conformance.h"

namespace assay {

class Kernels;

/// Runs generated graphs in a session, until `graphs` of them are compared. The
/// interpreter runs its ops on the same kernels, so nearly all results are
/// exact. `undefined` counts the graphs passed over, which a GraphDef cannot
/// hold.
ConformanceReport checkGraphConformance(Kernels &kernels, size_t graphs,
                                        uint64_t seed);

} // namespace assay

#endif // ASSAY_FUZZERS_GRAPHCONFORMANCE_H
