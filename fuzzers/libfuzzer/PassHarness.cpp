#include "fuzzers/libfuzzer/PassHarness.h"

#include "fuzzers/libfuzzer/Options.h"
#include "generators/Values.h"
#include "oracles/judge/Invariants.h"
#include "triage/ProgramFile.h"
#include "triage/SavedFinding.h"

#include <ctime>

using namespace assay;
using namespace assay::libfuzzer;
using namespace mlir;

PassHarness::PassHarness(StringRef targetName, StringRef pipeline)
    : target(orFail(makeTarget(
          {targetName.str(), options().tensorFlow, options().rules}))),
      pipeline(orFail(target->prepare(pipeline))), examiner(*target) {
  if (!options().known.empty())
    known = orFail(KnownFindings::read(options().known));
}

std::string PassHarness::print(Program &program, Choices &choices) {
  return printProgram(
      *program.module, pipelineFor(*program.module),
      program.trials[choices.below(program.trials.size())].input);
}

/// Adds trials with the shapes of the first. They are the same on every run.
static void varyInput(Program &program) {
  constexpr unsigned kVariations = 12;
  Choices choices(0);
  for (unsigned round = 0; round < kVariations; ++round) {
    Input input = program.trials.front().input;
    // An integer may be an index or a size, which few values fit.
    for (Tensor &value : input)
      if (isPlain(value.dtype()) &&
          (!isInteger(value.dtype()) || choices.percent(20)))
        value =
            drawTensor(choices, value.dtype(), value.shape(), Flavor::Special);
    program.trials.push_back({std::move(input)});
  }
}

bool PassHarness::test(StringRef text, MLIRContext &context) {
  std::optional<Program> parsed = readProgram(text, context);
  if (!parsed)
    return false;
  Program &program = *parsed;
  StringRef passes = pipelineFor(*program.module);
  Compiled output = target->compileOne(*program.module, passes);
  if (!output.module || !areSameProgram(*program.module, *output.module))
    varyInput(program);
  Verdict verdict = examiner.judge.judge(program, output);
  bool isRefusal = verdict.kind == Kind::PassFailure && mayRefuse(program);
  if (verdict.status == Verdict::Status::Finding && !isRefusal &&
      followUp(program, passes, verdict))
    return false;
  observe(output);
  return true;
}

bool PassHarness::followUp(const Program &program, StringRef passes,
                           const Verdict &verdict) {
  std::optional<Finding> finding =
      triage(examiner, program, passes, verdict,
             {[&](StringRef id) { return seen.contains(id); }, &hints});
  if (!finding || finding->verdict.status != Verdict::Status::Finding)
    return false;
  if (seen.insert(finding->id).second &&
      !known.match(finding->id, finding->verdict))
    report(*finding);
  return true;
}

void PassHarness::report(const Finding &finding) {
  double cpuSeconds = double(std::clock()) / CLOCKS_PER_SEC;
  llvm::json::Object line = toJSON(finding.verdict);
  line["id"] = finding.id;
  line["cpu_seconds"] = cpuSeconds;
  llvm::errs() << "assay: " << llvm::json::Value(std::move(line)) << '\n';
  if (options().keepGoing.empty()) {
    llvm::errs() << printProgram(finding.program.module.get(), finding.pipeline,
                                 finding.verdict.input.value_or(Input()));
    std::abort();
  }
  orFail(saveFinding(options().keepGoing + "/findings/" + finding.id, finding,
                     target->version(), cpuSeconds));
  // libFuzzer knows of no finding, and would end with the status of none.
  [[maybe_unused]] static int once = std::atexit([] { std::_Exit(1); });
}
