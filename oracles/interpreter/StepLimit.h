// How many steps the evaluations of this thread may take, whatever their fuel.

#ifndef ASSAY_ORACLES_INTERPRETER_STEPLIMIT_H
#define ASSAY_ORACLES_INTERPRETER_STEPLIMIT_H

#include <cstdint>

namespace assay {

/// A search lowers this, so that a trip count which it drew costs no seconds.
inline thread_local int64_t stepLimit = INT64_MAX;

} // namespace assay

#endif // ASSAY_ORACLES_INTERPRETER_STEPLIMIT_H
