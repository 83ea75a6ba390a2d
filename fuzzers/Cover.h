// Chooses few programs that reach all that many do.

#ifndef ASSAY_FUZZERS_COVER_H
#define ASSAY_FUZZERS_COVER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"

#include <vector>

namespace assay {

/// Some of `sets` with the same union as all, of which none can be left out.
/// Of two that are as good, it takes the earlier.
llvm::BitVector smallCover(llvm::ArrayRef<std::vector<uint64_t>> sets);

} // namespace assay

#endif // ASSAY_FUZZERS_COVER_H
