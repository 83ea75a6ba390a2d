// The first line of a corpus file, which lists the features that it reaches.

#ifndef ASSAY_FUZZERS_CORPUSFILE_H
#define ASSAY_FUZZERS_CORPUSFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <vector>

namespace assay {

/// `text` under the line `// features: HEX HEX ...`.
std::string withFeatures(llvm::StringRef text,
                         llvm::ArrayRef<uint64_t> features);

/// Nothing if the text does not start with such a line.
std::optional<std::vector<uint64_t>> featuresOf(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_FUZZERS_CORPUSFILE_H
