// Breakpoints in the loaded library, which log to a `protocol::ProbeTable`.

#ifndef ASSAY_TARGETS_TENSORFLOW_WORKER_TRAPS_H
#define ASSAY_TARGETS_TENSORFLOW_WORKER_TRAPS_H

#include "targets/tensorflow/worker/Library.h"

namespace assay::worker {

/// Takes the descriptor of the table. Does nothing where code cannot be
/// patched. Servers inherit the breakpoints.
void setTraps(const Library &tf, int table);
/// Comes before each call of the passes.
void startLog();
/// Spares the next server the traps that its forerunners have had.
void removeRetiredTraps();

} // namespace assay::worker

#endif // ASSAY_TARGETS_TENSORFLOW_WORKER_TRAPS_H
