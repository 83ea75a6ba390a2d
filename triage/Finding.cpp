#include "triage/Finding.h"

#include "targets/ModuleText.h"
#include "triage/Grouping.h"

using namespace assay;
using namespace mlir;

namespace {

/// The program with only the trial that shows the fault.
Finding startFrom(const Program &program, StringRef pipeline,
                  const Verdict &verdict) {
  Finding finding{program.clone(), pipeline.str(), verdict};
  if (verdict.input)
    finding.program.trials.assign(1, {*verdict.input});
  else if (finding.program.trials.size() > 1)
    finding.program.trials.truncate(1);
  return finding;
}

/// Makes the numbers and shapes simple, for as long as the same step is guilty.
void polish(Symptom &symptom, const Culprit &culprit) {
  Finding &finding = symptom.finding;
  std::string pipeline = std::exchange(finding.pipeline, culprit.step);
  if (culprit.sort == Culprit::Sort::Pattern)
    symptom.control = withoutPattern(pipeline, "");
  Finding plain = startFrom(finding.program, pipeline, finding.verdict);
  while (symptom.reduce(polishingReductions()) &&
         symptom.reduce(structuralReductions()))
    ;
  finding.pipeline = pipeline;
  if (finding.verdict.kind != plain.verdict.kind ||
      !symptom.showsUnder(pipeline))
    finding = std::move(plain);
}

} // namespace

std::optional<Finding> assay::triage(Examiner &examiner, Program program,
                                     StringRef pipeline, const Verdict &verdict,
                                     const TriageOptions &options) {
  Finding finding = startFrom(program, pipeline, verdict);
  Symptom symptom(examiner, finding, options);
  symptom.minimize();
  Culprit culprit = blame(symptom);
  std::string id = idOf(finding, culprit);
  finding.isRepeat = options.isKnown && options.isKnown(id);
  if (!finding.isRepeat) {
    polish(symptom, culprit);
    Verdict last = symptom.examine(finding.program, finding.pipeline).verdict;
    finding.verdict =
        examiner.confirm(finding.program, finding.pipeline, std::move(last));
    if (!finding.verdict.isFault())
      return std::nullopt;
    if (!finding.verdict.isCompileFailure())
      if (Compiled step =
              examiner.target.compileOne(*finding.program.module, culprit.step);
          step.module)
        finding.rewritten = printForCompiler(*step.module);
  }
  finding.id = id;
  finding.verdict.cause = culprit.cause;
  return finding;
}
