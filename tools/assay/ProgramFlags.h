// The flags that say which functions of a user's file to take, and how.

#ifndef ASSAY_TOOLS_ASSAY_PROGRAMFLAGS_H
#define ASSAY_TOOLS_ASSAY_PROGRAMFLAGS_H

#include "tools/assay/Command.h"
#include "triage/ProgramFile.h"

namespace assay {

/// `--function`, `--input` and `--seed`.
class ProgramFlags {
public:
  explicit ProgramFlags(Command &command);

  bool namesFunction() const { return !function.empty(); }
  bool givesInput() const { return !inputs.empty(); }

  llvm::SmallVector<mlir::func::FuncOp>
  chosenIn(const SourceModule &source) const;
  /// `entry` as a program of its own, with the given input or invented ones.
  Program prepare(mlir::func::FuncOp entry, const SourceModule &source,
                  Engine *kernels, bool firstTrialOnly = false) const;
  /// The complaint about a file in which no function is chosen.
  std::string nothingChosenIn(llvm::StringRef path) const;

private:
  Flag<std::string> function;
  cl::list<std::string> inputs;
  Flag<uint64_t> seed;
};

struct PipelineFlag : Flag<std::string> {
  explicit PipelineFlag(Command &command);

  /// The flag's pipeline, else the file's, else the default one.
  llvm::StringRef chosenFor(const SourceModule &source) const;
};

} // namespace assay

#endif // ASSAY_TOOLS_ASSAY_PROGRAMFLAGS_H
