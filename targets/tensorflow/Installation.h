// Finding a stock TensorFlow on disk.

#ifndef ASSAY_TARGETS_TENSORFLOW_INSTALLATION_H
#define ASSAY_TARGETS_TENSORFLOW_INSTALLATION_H

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace assay {

/// The path of `libtensorflow_cc` under `folder`. Without a folder it looks
/// where `ASSAY_TENSORFLOW` says, and then at the wheel that `make` installs.
llvm::Expected<std::string> findTensorFlowLibrary(llvm::StringRef folder);

/// The names of the `tf` and `tf_executor` rewrite patterns, as the compiler
/// that built the library spelled them.
std::vector<std::string> readPatternNames(llvm::StringRef library);

} // namespace assay

#endif // ASSAY_TARGETS_TENSORFLOW_INSTALLATION_H
