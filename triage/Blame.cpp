#include "triage/Blame.h"

#include "oracles/judge/Invariants.h"
#include "targets/Pipeline.h"
#include "triage/Grouping.h"
#include "triage/GuiltyOp.h"
#include "llvm/ADT/StringExtras.h"

using namespace assay;
using namespace mlir;

namespace {

constexpr StringLiteral kOneRewrite = "max-num-rewrites=1 max-iterations=1",
                        kNoRewrite = "max-num-rewrites=0 max-iterations=1",
                        kNoPatterns = "enable-patterns=none";
/// Other passes fold an op while its producer is still in place. So does the
/// canonicalizer, if it starts from the end.
constexpr StringLiteral kFromTheEnd = "canonicalize{top-down=false}";

/// Adds options to each canonicalize of a pipeline. A list that is given twice
/// grows.
std::string withOptions(StringRef pipeline, const Twine &options) {
  SmallVector<std::string> elements;
  for (StringRef element : splitPipeline(pipeline)) {
    std::string &text = elements.emplace_back(element);
    if (passName(element) != kCanonicalize)
      continue;
    if (size_t brace = element.rfind('}'); brace != StringRef::npos)
      text.insert(brace, (" " + options).str());
    else
      text.insert(element.rfind(kCanonicalize) + kCanonicalize.size(),
                  ("{" + options + "}").str());
  }
  return llvm::join(elements, ",");
}

/// Names hold spaces and commas. MLIR takes one pair of quotes off the list,
/// and one off each name.
std::string listOf(ArrayRef<std::string> names) {
  return "{\"" + llvm::join(names, "\",\"") + "\",none}";
}

/// Shape inference runs folders too, but the types that it gives are its own.
bool mayComeFromFolder(Kind kind) {
  return !llvm::is_contained(
      {Kind::Shape, Kind::InvalidIR, Kind::PassFailure, Kind::Unstable}, kind);
}

/// Whether an op that needs its producer is wrong when it is only folded. The
/// types that inference takes from that fold then show the fault at a later op.
bool foldsWronglyToo(Symptom &symptom) {
  Program &program = symptom.finding.program;
  if (computingOps(*program.module).size() < 2)
    return false;
  return symptom.examine(program, withOptions(kFromTheEnd, kNoPatterns))
             .verdict.status == Verdict::Status::Finding;
}

/// Whether the finding's pass does what `pipeline` does, and does not just
/// share a mistake with one of the canonicalizer's patterns. Any pass may fold.
bool doesTheSame(Symptom &symptom, StringRef pipeline) {
  Finding &finding = symptom.finding;
  if (finding.verdict.isCompileFailure() ||
      symptom.showsUnder(withOptions(pipeline, kNoPatterns)))
    return true;
  Target &target = symptom.examiner.target;
  Compiled own = target.compileOne(*finding.program.module, finding.pipeline),
           other = target.compileOne(*finding.program.module, pipeline);
  return own.module && other.module &&
         opNamesOf(*own.module) == opNamesOf(*other.module);
}

/// Drops the passes after the guilty one, and runs or drops those before it.
void narrowPipeline(Symptom &symptom) {
  Finding &finding = symptom.finding;
  auto adopt = [&](const std::string &pipeline, bool anyFinding = false) {
    Verdict verdict = symptom.examine(finding.program, pipeline).verdict;
    if (!symptom.matches(verdict) &&
        !(anyFinding && !symptom.interrupted() &&
          verdict.status == Verdict::Status::Finding))
      return false;
    finding.pipeline = pipeline;
    finding.verdict = std::move(verdict);
    return true;
  };
  for (size_t kept = 0;;) {
    SmallVector<StringRef> passes = splitPipeline(finding.pipeline);
    if (passes.size() < 2 || kept == passes.size())
      break;
    std::string pass = passes[kept].str();
    passes.erase(passes.begin() + kept);
    std::string others = llvm::join(passes, ",");
    // A later pass may only make the first one's mistake look different.
    bool isFinding = finding.verdict.status == Verdict::Status::Finding;
    if (adopt(others) || (kept == 0 && adopt(pass, isFinding)))
      continue;
    if (kept == 0 && symptom.advanceTo(symptom.examiner.target.compileOne(
                                           *finding.program.module, pass),
                                       others))
      symptom.minimize();
    else
      ++kept;
  }
  // Many passes and named pipelines fold, canonicalize or infer on their way.
  StringRef last = passName(splitPipeline(finding.pipeline).back());
  bool hasOptions =
      last == kCanonicalize && StringRef(finding.pipeline).contains('{');
  if (hasOptions ||
      (last == kShapeInference && mayComeFromFolder(*finding.verdict.kind) &&
       symptom.showsUnder(withOptions(kCanonicalize, kNoPatterns))))
    adopt(kCanonicalize.str());
  else if (last == kShapeInference && foldsWronglyToo(symptom) &&
           adopt(kFromTheEnd.str(), /*anyFinding=*/true)) {
    symptom.minimize();
    adopt(kCanonicalize.str());
  } else if (last != kCanonicalize && last != kShapeInference)
    for (StringRef inner :
         {kCanonicalize, kFromTheEnd, kShapeInference, kDefaultPipeline})
      if (auto prepared =
              llvm::expectedToOptional(symptom.examiner.target.prepare(inner));
          prepared && doesTheSame(symptom, *prepared) && adopt(*prepared))
        return narrowPipeline(symptom);
}

/// The first of the target's patterns that the symptom needs under `pipeline`.
std::string findPattern(Symptom &symptom, StringRef pipeline) {
  auto suffice = [&](ArrayRef<std::string> names) {
    return symptom.showsUnder(withOnlyPatterns(pipeline, names));
  };
  std::string unused;
  PatternHints *hints = symptom.options.hints;
  std::string &hint =
      hints ? (*hints)[opNamesOf(*symptom.finding.program.module)] : unused;
  if (!hint.empty() && suffice(hint))
    return hint;
  ArrayRef<std::string> all = symptom.examiner.target.patternNames();
  ArrayRef<std::string> names = all;
  while (names.size() > 1) {
    ArrayRef<std::string> half = names.take_front(names.size() / 2);
    names = suffice(half) ? half : names.drop_front(half.size());
  }
  if (!names.empty() && suffice(names))
    return hint = names.front();
  // It takes several patterns.
  if (!suffice(all))
    return "";
  return *llvm::partition_point(all.drop_back(), [&](const std::string &name) {
    return !suffice(ArrayRef(all.begin(), &name + 1));
  });
}

Culprit blameCanonicalize(Symptom &symptom) {
  constexpr int kMostSteps = 32;
  Finding &finding = symptom.finding;
  const std::string pipeline = finding.pipeline;
  const std::string foldOnly = withOptions(pipeline, kNoPatterns),
                    oneRewrite = withOptions(pipeline, kOneRewrite);
  Culprit culprit{.cause = kCanonicalize.str(), .step = pipeline};
  auto advance = [&](Examination &step) {
    if (!step.output.module ||
        areSameProgram(*finding.program.module, *step.output.module) ||
        !symptom.advanceTo(std::move(step.output), pipeline))
      return false;
    symptom.minimize();
    return true;
  };
  for (int steps = 0; steps < kMostSteps; ++steps) {
    Examination folded = symptom.examine(finding.program, foldOnly);
    if (symptom.matches(folded.verdict)) {
      // Another program may refuse these options, or ignore them.
      if (symptom.showsUnder(withOptions(pipeline, kNoRewrite)))
        return culprit;
      return {Culprit::Sort::Folder,
              "fold:" + opOfFolder(finding, folded.output).str(), "", foldOnly,
              culprit.afterPatterns};
    }
    // Any output that is cut short would change again.
    if (finding.verdict.kind == Kind::Unstable)
      break;
    if (advance(folded))
      continue;
    Examination rewritten = symptom.examine(finding.program, oneRewrite);
    if (symptom.matches(rewritten.verdict)) {
      culprit.step = oneRewrite;
      break;
    }
    if (!advance(rewritten))
      break;
    culprit.afterPatterns = true;
  }
  culprit.pattern = findPattern(symptom, culprit.step);
  if (!culprit.pattern.empty()) {
    culprit.sort = Culprit::Sort::Pattern;
    culprit.cause = shortPatternName(culprit.pattern);
    culprit.step = withOnlyPattern(culprit.step, culprit.pattern);
  } else {
    // An op's own canonicalize method is a pattern without a name.
    Compiled output = symptom.examine(finding.program, culprit.step).output;
    culprit.sort = Culprit::Sort::UnnamedPattern;
    culprit.cause += ":" + opOfFolder(finding, output).str();
  }
  return culprit;
}

} // namespace

Culprit assay::blame(Symptom &symptom) {
  narrowPipeline(symptom);
  Finding &finding = symptom.finding;
  StringRef pass = passName(splitPipeline(finding.pipeline).back());
  if (pass == kCanonicalize)
    return blameCanonicalize(symptom);
  if (pass != kShapeInference)
    return {.cause = pass.str(), .step = finding.pipeline};
  return {Culprit::Sort::ShapeFunction,
          "infer:" + opOfShapeFunction(finding, symptom.examiner.target).str(),
          "", finding.pipeline};
}

std::optional<Culprit> assay::recognize(Symptom &symptom) {
  const TriageOptions &options = symptom.options;
  Finding &finding = symptom.finding;
  if (!options.hints || !options.isKnown ||
      finding.verdict.kind == Kind::Unstable)
    return std::nullopt;
  std::string pattern =
      options.hints->lookup(opNamesOf(*finding.program.module));
  if (pattern.empty())
    return std::nullopt;
  Culprit culprit{
      Culprit::Sort::Pattern, shortPatternName(pattern).str(), pattern,
      withOptions(kCanonicalize,
                  kOneRewrite + " enable-patterns=" + listOf(pattern))};
  return options.isKnown(idOf(finding, culprit)) &&
                 symptom.showsUnder(culprit.step)
             ? std::optional(culprit)
             : std::nullopt;
}

std::string assay::withoutPattern(StringRef pipeline, StringRef pattern) {
  return withOptions(pipeline, pattern.empty() ? kNoPatterns.str()
                                               : "disable-patterns=" +
                                                     listOf(pattern.str()));
}

std::string assay::withOnlyPattern(StringRef pipeline, StringRef pattern) {
  return withOptions(pipeline, "enable-patterns=" + listOf(pattern.str()));
}

std::string assay::withOnlyPatterns(StringRef pipeline,
                                    ArrayRef<std::string> names) {
  return withOptions(pipeline, "enable-patterns=" + listOf(names));
}

StringRef assay::shortPatternName(StringRef name) {
  name = name.split('<').first;
  return name.substr(name.rfind(':') + 1);
}
