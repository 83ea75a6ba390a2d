#include "triage/ModuleCheck.h"

#include "generators/Inputs.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/judge/Invariants.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/solver/Strengthen.h"
#include "oracles/tensor/TensorIR.h"
#include "triage/Finding.h"
#include "triage/ProgramFile.h"

using namespace assay;
using namespace mlir;

Program assay::prepareProgram(func::FuncOp entry, const TrialSource &source,
                              Engine *kernels, SymbolTableCollection *symbols) {
  Program program = extractProgram(entry, symbols);
  if (source.only) {
    program.trials.push_back({*source.only});
    return program;
  }
  if (!source.first.empty() &&
      llvm::equal(inputTypes(entry), source.first, admits))
    program.trials.push_back({source.first});
  ConcreteDomain numbers;
  ReferenceEngine reference(numbers, kernels);
  Choices choices(source.seed);
  if (!source.firstOnly)
    llvm::append_range(program.trials,
                       inventTrials(program.entry, reference, choices));
  else if (program.trials.empty())
    program.trials.push_back(
        inventFirstTrial(program.entry, reference, choices));
  return program;
}

Compiled WholeOutput::partFor(func::FuncOp entry) {
  Compiled part{output.status, output.message};
  if (!output.module)
    return part;
  if (auto function = symbols.lookupSymbolIn<func::FuncOp>(
          *output.module, entry.getSymNameAttr()))
    part.module = extractProgram(function, &symbols).module;
  else
    part.module = ModuleOp::create(output.module->getLoc());
  return part;
}

/// Adds the cause. Reduction may also show that a note hides a finding.
static Verdict explain(Examiner &examiner, Program &program, StringRef pipeline,
                       Verdict verdict, std::string &id) {
  verdict = examiner.confirm(program, pipeline, std::move(verdict));
  if (!verdict.isFault())
    return verdict;
  std::optional<Finding> finding = triage(examiner, program, pipeline, verdict);
  if (!finding)
    return verdict;
  id = finding->id;
  verdict.cause = finding->verdict.cause;
  if (verdict.status == Verdict::Status::Note &&
      finding->verdict.status == Verdict::Status::Finding) {
    verdict.status = finding->verdict.status;
    verdict.kind = finding->verdict.kind;
    verdict.reason = "an inner value is " + finding->verdict.before +
                     " before and " + finding->verdict.after + " after";
  }
  return verdict;
}

std::vector<Verdict> assay::checkModule(Examiner &examiner, ModuleOp module,
                                        MutableArrayRef<Program> programs,
                                        StringRef pipeline, Prover *prover,
                                        std::vector<std::string> *ids) {
  std::vector<std::string> unasked;
  std::vector<std::string> &found = ids ? *ids : unasked;
  found.clear();
  auto prove = [&](Verdict &verdict, Program &program, const Compiled &output) {
    if (prover)
      strengthen(verdict, program, output, examiner.judge, *prover);
  };
  std::vector<Verdict> verdicts;
  std::vector<Examination> apart =
      examiner.examine(programs, pipeline, /*invariants=*/true);
  for (auto [program, alone] : llvm::zip_equal(programs, apart)) {
    prove(alone.verdict, program, alone.output);
    verdicts.push_back(explain(examiner, program, pipeline,
                               std::move(alone.verdict), found.emplace_back()));
  }
  if (programs.size() == 1 && countOps(*programs[0].module) == countOps(module))
    return verdicts;

  // Functions that share a callee may go wrong only together.
  Compiled whole = examiner.target.compileOne(module, pipeline);
  bool failureExplained = llvm::any_of(verdicts, [](const Verdict &verdict) {
    return verdict.isCompileFailure() ||
           verdict.status == Verdict::Status::Inconclusive;
  });
  if (!whole.module && !failureExplained)
    whole = examiner.target.compileAfresh(module, pipeline);
  if (!whole.module && failureExplained)
    return verdicts;
  WholeOutput parts(std::move(whole));
  for (auto [program, alone, verdict, id] :
       llvm::zip_equal(programs, apart, verdicts, found)) {
    if (verdict.status == Verdict::Status::Finding ||
        verdict.status == Verdict::Status::Inconclusive)
      continue;
    Compiled part = parts.partFor(program.entry);
    if (part.module && alone.output.module &&
        areSameProgram(*part.module, *alone.output.module))
      continue;
    Verdict together = examiner.judge.judge(program, part);
    prove(together, program, part);
    // A proof must hold for the output that the user gets.
    if (verdict.status == Verdict::Status::Proved &&
        together.status != Verdict::Status::Finding)
      verdict =
          together.status == Verdict::Status::Proved ? together : Verdict();
    if (together.status != Verdict::Status::Finding)
      continue;
    together.confirmed |=
        together.isCompileFailure() && examiner.target.kernels();
    together.reason += (together.reason.empty() ? "" : "; ") +
                       std::string("shows only with the rest of the module");
    verdict = std::move(together);
    id.clear();
  }
  return verdicts;
}
