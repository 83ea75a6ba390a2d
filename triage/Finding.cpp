#include "triage/Finding.h"

#include "targets/ModuleText.h"
#include "targets/Pipeline.h"
#include "triage/FloatWidth.h"
#include "triage/Grouping.h"
#include "triage/GuiltyOp.h"
#include "llvm/ADT/StringExtras.h"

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

/// `pipeline` without something that the culprit needs. Empty if there is none.
std::string withoutCulprit(StringRef pipeline, const Culprit &culprit,
                           Target &target) {
  if (culprit.sort == Culprit::Sort::UnnamedPattern)
    return withOnlyPatterns(pipeline, target.patternNames());
  if (culprit.sort == Culprit::Sort::Folder && !culprit.afterPatterns)
    return "";
  if (culprit.sort != Culprit::Sort::ShapeFunction &&
      culprit.sort != Culprit::Sort::Pass)
    return withoutPattern(pipeline, culprit.pattern);
  SmallVector<StringRef> passes = splitPipeline(pipeline);
  llvm::erase_if(passes, [&](StringRef pass) {
    return passName(pass) == passName(splitPipeline(culprit.step).back());
  });
  return llvm::join(passes, ",");
}

/// Reduces and blames. A program may hide a second fault with the same symptom,
/// so each culprit is put to the test on the whole program.
Culprit isolate(Symptom &symptom) {
  constexpr int kMostAttempts = 4;
  Finding &finding = symptom.finding;
  Finding whole = startFrom(finding.program, finding.pipeline, finding.verdict);
  std::string searched = whole.pipeline, control;
  for (int attempt = 1;; ++attempt) {
    finding.pipeline = searched;
    symptom.control = control;
    symptom.cut(coneReductions());
    std::optional<Culprit> known;
    if (attempt == 1 && withoutPattern(searched, "") != searched)
      known = recognize(symptom);
    if (!known)
      symptom.minimize();
    symptom.control.clear();
    if (searched != whole.pipeline && symptom.showsUnder(whole.pipeline))
      finding.pipeline = whole.pipeline;
    if (symptom.interrupted())
      return {};
    Culprit culprit = known ? *known : blame(symptom);
    if (attempt == kMostAttempts || symptom.interrupted())
      return culprit;

    if (std::string without =
            withoutCulprit(searched, culprit, symptom.examiner.target);
        !without.empty() && without != searched) {
      Verdict still = symptom.examine(whole.program, without).verdict;
      if (still.kind != whole.verdict.kind ||
          still.after != whole.verdict.after ||
          wordsOf(still.reason) != wordsOf(whole.verdict.reason))
        return culprit;
      searched = without;
    } else if (culprit.sort == Culprit::Sort::Folder &&
               !culprit.afterPatterns && control.empty()) {
      control = withoutPattern(searched, "");
      if (symptom.examine(whole.program, control).verdict.isFault())
        return culprit;
    } else {
      return culprit;
    }
    finding = startFrom(whole.program, whole.pipeline, whole.verdict);
  }
}

/// Makes the numbers and shapes simple, for as long as the same step is guilty.
void polish(Symptom &symptom, const Culprit &culprit) {
  Finding &finding = symptom.finding;
  Finding plain = startFrom(finding.program, finding.pipeline, finding.verdict);
  finding.pipeline = culprit.step;
  if (culprit.sort == Culprit::Sort::Pattern)
    symptom.control = withoutPattern(plain.pipeline, "");
  std::string ops = opNamesOf(*finding.program.module);
  symptom.reduce(polishingReductions());
  Finding polished = startFrom(finding.program, culprit.step, finding.verdict);
  // Simple numbers may let more ops go, but a folder is known by its op.
  if (symptom.reduce(structuralReductions()) &&
      culprit.sort != Culprit::Sort::Pattern &&
      opNamesOf(*finding.program.module) != ops)
    finding = std::move(polished);
  symptom.reduce(polishingReductions());
  finding.pipeline = plain.pipeline;
  if (!symptom.interrupted() && !symptom.showsUnder(plain.pipeline))
    finding = std::move(plain);
}

std::string textOf(const Compiled &output) {
  return output.module ? printForCompiler(output.module.get()) : "";
}

/// Takes the last verdict, and the outputs that go with it.
void conclude(Symptom &symptom, const Culprit &culprit) {
  Finding &finding = symptom.finding;
  Examiner &examiner = symptom.examiner;
  auto [output, verdict] = symptom.examine(finding.program, finding.pipeline);
  // What is reported must not owe anything to the compiler's earlier work.
  if (output.module && verdict.kind != Kind::Unstable) {
    output = examiner.target.compileAfresh(*finding.program.module,
                                           finding.pipeline);
    verdict = examiner.judge.judge(finding.program, output);
  }
  finding.verdict =
      examiner.confirm(finding.program, finding.pipeline, std::move(verdict));
  finding.output = textOf(output);
  if (output.module)
    finding.rewritten = textOf(
        examiner.target.compileOne(*finding.program.module, culprit.step));
}

std::optional<Finding> triageOnce(Examiner &examiner, const Program &program,
                                  StringRef pipeline, const Verdict &verdict,
                                  const TriageOptions &options) {
  Finding finding = startFrom(program, pipeline, verdict);
  Symptom symptom(examiner, finding, options);
  Culprit culprit = isolate(symptom);
  if (symptom.interrupted())
    return finding;
  // A fault that reads stray memory comes and goes. While it is gone, nothing
  // can be reduced, and the blame would fall anywhere.
  if (finding.verdict.kind != Kind::Hang &&
      !symptom.showsUnder(finding.pipeline))
    return std::nullopt;
  auto identify = [&] {
    culprit.needsOtherWidth = culprit.sort == Culprit::Sort::Pattern &&
                              (finding.verdict.kind == Kind::Value ||
                               finding.verdict.kind == Kind::Crash) &&
                              vanishesInFloat32(symptom);
    return idOf(finding, culprit);
  };
  std::string id = identify();
  if (options.isKnown && options.isKnown(id)) {
    finding.isRepeat = true;
  } else {
    // Each step that keeps a hang waits for its whole time limit.
    if (finding.verdict.kind != Kind::Hang)
      polish(symptom, culprit);
    if (!symptom.interrupted())
      conclude(symptom, culprit);
    // Simple numbers may have freed a flag that seemed part of the trigger.
    if (finding.verdict.isFault())
      id = identify();
  }
  if (!finding.verdict.isFault())
    return std::nullopt;
  finding.id = id;
  finding.verdict.cause = culprit.cause;
  return finding;
}

} // namespace

std::optional<Finding> assay::triage(Examiner &examiner, const Program &program,
                                     StringRef pipeline, const Verdict &verdict,
                                     const TriageOptions &options) {
  std::optional<Finding> first =
      triageOnce(examiner, program, pipeline, verdict, options);
  if (!first || first->isRepeat || first->id.empty() ||
      first->verdict.kind == Kind::Hang)
    return first;
  // Simple numbers may open the way to a deeper cause. A reproducer must get
  // the id that it is saved under.
  TriageOptions again = options;
  again.isKnown = [&](StringRef id) {
    return id == first->id || (options.isKnown && options.isKnown(id));
  };
  std::optional<Finding> second = triageOnce(
      examiner, first->program, first->pipeline, first->verdict, again);
  bool isDeeper = second && !second->id.empty() && second->id != first->id;
  return isDeeper ? std::move(second) : std::move(first);
}
