// assay's own options, which begin with two dashes so that libFuzzer skips
// them.

#ifndef ASSAY_FUZZERS_LIBFUZZER_OPTIONS_H
#define ASSAY_FUZZERS_LIBFUZZER_OPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace assay::libfuzzer {

struct Options {
  std::string rules, tensorFlow;
  /// A file of findings to pass over.
  std::string known;
  /// Where findings are saved. If empty, the first one aborts.
  std::string keepGoing;
};

/// Reads `ASSAY_FUZZ_OPTIONS`, and then the arguments of the program.
void parseOptions(llvm::ArrayRef<char *> arguments);
const Options &options();

/// Prints an error, and exits with the status of bad usage.
extern const llvm::ExitOnError orFail;

} // namespace assay::libfuzzer

#endif // ASSAY_FUZZERS_LIBFUZZER_OPTIONS_H
