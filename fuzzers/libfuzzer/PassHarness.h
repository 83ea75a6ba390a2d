// The harness that compiles a program and judges the output.

#ifndef ASSAY_FUZZERS_LIBFUZZER_PASSHARNESS_H
#define ASSAY_FUZZERS_LIBFUZZER_PASSHARNESS_H

#include "fuzzers/libfuzzer/Harness.h"
#include "triage/Finding.h"
#include "triage/KnownFindings.h"
#include "llvm/ADT/StringSet.h"

namespace assay::libfuzzer {

class PassHarness : public Harness {
public:
  /// `targetName` is as for `--target`.
  PassHarness(llvm::StringRef targetName, llvm::StringRef pipeline);

  bool test(llvm::StringRef text, mlir::MLIRContext &context) override;
  std::string print(Program &program, Choices &choices) override;

protected:
  virtual llvm::StringRef pipelineFor(mlir::ModuleOp) { return pipeline; }
  /// Whether the passes are documented to fail on this program.
  virtual bool mayRefuse(const Program &) { return false; }
  /// Sees the output for each text that may enter the corpus.
  virtual void observe(const Compiled &) {}

  const std::unique_ptr<Target> target;

private:
  /// Gives whether the verdict stands as a finding.
  bool followUp(const Program &program, llvm::StringRef passes,
                const Verdict &verdict);
  void report(const Finding &finding);

  const std::string pipeline;
  Examiner examiner;
  PatternHints hints;
  KnownFindings known;
  /// The ids of the findings that were reported or passed over.
  llvm::StringSet<> seen;
};

} // namespace assay::libfuzzer

#endif // ASSAY_FUZZERS_LIBFUZZER_PASSHARNESS_H
