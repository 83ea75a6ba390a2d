#include "triage/Examiner.h"

#include "oracles/judge/Invariants.h"
#include "targets/Pipeline.h"

using namespace assay;
using namespace mlir;

std::vector<Examination> Examiner::examine(MutableArrayRef<Program> programs,
                                           StringRef pipeline,
                                           bool invariants) {
  auto modules = llvm::map_to_vector(
      programs, [](Program &program) { return *program.module; });
  std::vector<Examination> results;
  for (auto [program, output] :
       llvm::zip_equal(programs, target.compile(modules, pipeline))) {
    Verdict verdict = judge.judge(program, output);
    results.push_back({std::move(output), std::move(verdict)});
  }
  if (invariants)
    checkInvariants(programs, pipeline, results);
  return results;
}

Examination Examiner::examine(Program &program, StringRef pipeline,
                              bool invariants) {
  return std::move(
      examine(MutableArrayRef(program), pipeline, invariants).front());
}

void Examiner::checkInvariants(MutableArrayRef<Program> programs,
                               StringRef pipeline,
                               MutableArrayRef<Examination> results) {
  // One pass may well open the way for another, so only the last runs again.
  StringRef lastPass = splitPipeline(pipeline).back();
  bool reachesFixedPoint =
      llvm::is_contained({kCanonicalize, kShapeInference}, passName(lastPass));
  SmallVector<size_t> sound;
  for (auto [index, result] : llvm::enumerate(results))
    if (result.verdict.status == Verdict::Status::Passed)
      sound.push_back(index);
  auto outputs = llvm::map_to_vector(
      sound, [&](size_t index) { return *results[index].output.module; });

  for (auto [index, again] :
       llvm::zip_equal(sound, target.compile(outputs, lastPass))) {
    auto &[output, verdict] = results[index];
    if (again.status == Compiled::Status::Rejected) {
      // The target rereads its own text here, which clears assay's printer.
      if (Compiled fresh =
              target.compileAfresh(*programs[index].module, pipeline);
          !fresh.module)
        verdict = judge.judge(programs[index], fresh);
      continue;
    }
    std::string breach;
    if (reachesFixedPoint && !again.module &&
        again.status != Compiled::Status::Unreadable)
      breach = "running " + passName(lastPass).str() +
               " again fails: " + again.message;
    else if (reachesFixedPoint && again.module &&
             !areSameProgram(*output.module, *again.module))
      breach =
          "running " + passName(lastPass).str() + " again changes the output";
    else if (pipeline == lastPass && passName(lastPass) == kShapeInference)
      breach = findLoosenedType(*programs[index].module, *output.module);
    if (!breach.empty()) {
      verdict = Verdict::of(Kind::Unstable, breach);
      verdict.confirmed = target.kernels() != nullptr;
    }
  }
}

Verdict Examiner::confirm(Program &program, StringRef pipeline,
                          Verdict verdict) {
  if (!verdict.isCompileFailure())
    return verdict;
  Verdict fresh =
      judge.judge(program, target.compileAfresh(*program.module, pipeline));
  if (fresh.isCompileFailure())
    fresh.confirmed = target.kernels() != nullptr;
  if (fresh.kind == verdict.kind)
    fresh.cause = verdict.cause;
  return fresh;
}
