// Finding a stock TensorFlow, and assay's own data, on disk.

#ifndef ASSAY_TARGETS_TENSORFLOW_INSTALLATION_H
#define ASSAY_TARGETS_TENSORFLOW_INSTALLATION_H

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace assay {

/// The path of `name` in the `share/assay` of this program's prefix. A build
/// folder is laid out like a prefix.
std::string dataPath(llvm::StringRef name);

/// The path of `libtensorflow_cc` under `folder`. Without a folder it looks
/// where `ASSAY_TENSORFLOW` says, then at the wheel that a build folder links
/// to, and then asks the `python3` on the PATH.
llvm::Expected<std::string> findTensorFlowLibrary(llvm::StringRef folder);

/// The names of the `tf` and `tf_executor` rewrite patterns, as the compiler
/// that built the library spelled them.
std::vector<std::string> readPatternNames(llvm::StringRef library);

} // namespace assay

#endif // ASSAY_TARGETS_TENSORFLOW_INSTALLATION_H
