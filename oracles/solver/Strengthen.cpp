#include "oracles/solver/Strengthen.h"

using namespace assay;

/// For callers that judge many programs, or whose user is waiting.
constexpr Budget kQuickBudget = {.effort = 900'000,
                                 .milliseconds = 300,
                                 .samples = 32,
                                 .explainDifferences = false};

void assay::strengthen(Verdict &verdict, Program &program,
                       const Compiled &output, const Judge &judge,
                       Prover &prover) {
  if (verdict.status != Verdict::Status::Passed || !output.module)
    return;
  std::vector<Input> hints;
  for (const Trial &trial : program.trials)
    if (!trial.expected || !trial.expected->error)
      hints.push_back(trial.input);
  Proof proof = prover.prove(program.entry, program.entryIn(*output.module),
                             hints, kQuickBudget);
  if (proof.status == Proof::Proved) {
    verdict.status = Verdict::Status::Proved;
    verdict.scope = std::move(proof.scope);
  } else if (proof.counterexample) {
    program.trials.insert(program.trials.begin(), {*proof.counterexample});
    if (Verdict replayed = judge.compare(program, *output.module);
        replayed.isFault())
      verdict = std::move(replayed);
    else
      program.trials.erase(program.trials.begin());
  }
}
