// Any program like tf-opt: MLIR on its input, MLIR on its output.

#ifndef ASSAY_TARGETS_EXECTARGET_H
#define ASSAY_TARGETS_EXECTARGET_H

#include "targets/TextTarget.h"

#include <optional>

namespace assay {

class ExecTarget final : public TextTarget {
public:
  /// Splits `command` as a shell would, and tries it on a small module.
  static llvm::Expected<std::unique_ptr<ExecTarget>>
  open(llvm::StringRef command);

  llvm::ArrayRef<std::string> patternNames() override;
  std::string version() override;
  double recycle() override { return std::exchange(cpuUsed, 0); }

private:
  explicit ExecTarget(std::vector<std::string> command)
      : command(std::move(command)) {}

  Response run(const std::string &text, llvm::StringRef pipeline,
               int patience) override {
    return runWith({}, text, pipeline, patience);
  }
  Response runWith(llvm::ArrayRef<std::string> flags, const std::string &text,
                   llvm::StringRef pipeline, int patience);
  bool isFromPass(llvm::StringRef error, const std::string &text,
                  llvm::StringRef pipeline) override;

  std::vector<std::string> command;
  std::optional<std::vector<std::string>> patterns;
  std::optional<bool> canSkipVerifier;
  /// The CPU time that it takes to do nothing.
  double startSeconds = 0;
  double cpuUsed = 0;
};

} // namespace assay

#endif // ASSAY_TARGETS_EXECTARGET_H
