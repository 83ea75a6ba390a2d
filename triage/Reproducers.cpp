#include "triage/Reproducers.h"

#include "triage/ProgramFile.h"

using namespace assay;
using namespace mlir;

std::string assay::litReproducer(const Finding &finding) {
  const Program &program = finding.program;
  bool isNote = finding.verdict.status == Verdict::Status::Note;
  return std::string("// RUN: assay check ") + (isNote ? "--strict " : "") +
         "%s\n" +
         printProgram(program.module.get(), finding.pipeline,
                      program.trials.empty() ? Input()
                                             : program.trials.front().input);
}
