// Answers requests in a forked process, until the client hangs up.

#ifndef ASSAY_TARGETS_TENSORFLOW_WORKER_SERVER_H
#define ASSAY_TARGETS_TENSORFLOW_WORKER_SERVER_H

#include "targets/tensorflow/worker/Library.h"

namespace assay::worker {

void serve(const Library &tf, int socket);

} // namespace assay::worker

#endif // ASSAY_TARGETS_TENSORFLOW_WORKER_SERVER_H
