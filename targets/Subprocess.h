// Runs a program to its end, within limits. Safe on many threads at once.

#ifndef ASSAY_TARGETS_SUBPROCESS_H
#define ASSAY_TARGETS_SUBPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace assay {

struct ProcessResult {
  /// "exited with status 1", "killed by SIGSEGV" or the limit that it met.
  std::string describeEnd() const;

  /// The limit that ended it, in words. Empty if none did.
  std::string timedOut;
  /// The signal that killed it, or 0.
  int signal = 0;
  int exitStatus = 0;
  std::string output, errors;
  double cpuSeconds = 0;
};

/// Splits a command into words as a shell would, and finds the first one's
/// path: on the PATH, then beside this program, where assay-opt is.
llvm::Expected<std::vector<std::string>> parseCommand(llvm::StringRef command);

/// `arguments` begins with the program's path. A program that waits rather than
/// computes is ended after a few times `cpuSeconds` on the clock. Whatever it
/// has started ends with it.
llvm::Expected<ProcessResult> runProcess(llvm::ArrayRef<std::string> arguments,
                                         llvm::StringRef input,
                                         unsigned cpuSeconds);

} // namespace assay

#endif // ASSAY_TARGETS_SUBPROCESS_H
