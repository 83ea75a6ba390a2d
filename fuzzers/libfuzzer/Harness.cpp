#include "fuzzers/libfuzzer/Harness.h"

#include "triage/ModuleCheck.h"
#include "triage/ProgramFile.h"

using namespace assay;

std::optional<Program> libfuzzer::readProgram(llvm::StringRef text,
                                              mlir::MLIRContext &context) {
  std::optional<Program> program = parseProgram(text, context);
  if (program && program->trials.empty())
    return prepareProgram(program->entry, {}, /*kernels=*/nullptr);
  return program;
}
