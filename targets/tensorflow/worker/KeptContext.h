// Lets TensorFlow's entry point use one MLIR context for many calls.
//
// The entry point builds a context on its stack and loads 1,500 ops into it,
// which takes as long as compiling five programs. A context is one pointer.
// While a call runs, its constructor and destructor are diverted: the one hands
// that pointer back, and the other puts it aside. No code of a pass changes.

#ifndef ASSAY_TARGETS_TENSORFLOW_WORKER_KEPTCONTEXT_H
#define ASSAY_TARGETS_TENSORFLOW_WORKER_KEPTCONTEXT_H

#include "targets/tensorflow/worker/Library.h"

namespace assay::worker {

/// The offsets are those of the context's constructor and destructor in the
/// library, or zero where it imports them. `bytes` is the size of the input.
/// Where the two cannot be diverted, the call is an ordinary one.
void keepContextInNextCall(const Library &tf, uint64_t constructor,
                           uint64_t destructor, size_t bytes);

} // namespace assay::worker

#endif // ASSAY_TARGETS_TENSORFLOW_WORKER_KEPTCONTEXT_H
