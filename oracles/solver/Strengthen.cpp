#include "oracles/solver/Strengthen.h"

using namespace assay;

/// Smaller inputs are tried as well, which costs little and checks the proof.
constexpr int64_t kMaxElementsTried = 4096;

static Verdict provedFor(std::string scope) {
  return {.status = Verdict::Status::Proved, .scope = std::move(scope)};
}

std::optional<Verdict> assay::proveUntried(mlir::func::FuncOp before,
                                           mlir::ModuleOp output,
                                           Prover &prover) {
  auto isLarge = [](mlir::Type type) {
    auto ranked = llvm::dyn_cast<mlir::RankedTensorType>(type);
    double elements = 1;
    for (int64_t size : ranked ? ranked.getShape() : Dims())
      elements *= double(mlir::ShapedType::isDynamic(size) ? 1 : size);
    return elements > kMaxElementsTried;
  };
  auto after = output.lookupSymbol<mlir::func::FuncOp>(before.getSymName());
  if (!after || llvm::none_of(before.getArgumentTypes(), isLarge))
    return std::nullopt;
  Budget budget = kCheckBudget;
  budget.onlyElementwise = true;
  Proof proof = prover.prove(before, after, {}, budget);
  if (proof.status != Proof::Proved)
    return std::nullopt;
  return provedFor(std::move(proof.scope));
}

void assay::strengthen(Verdict &verdict, Program &program,
                       const Compiled &output, const Judge &judge,
                       Prover &prover, const Budget &budget) {
  if (verdict.status != Verdict::Status::Passed || !output.module)
    return;
  std::vector<Input> hints;
  for (const Trial &trial : program.trials)
    if (!trial.expected || !trial.expected->error)
      hints.push_back(trial.input);
  Proof proof = prover.prove(program.entry, program.entryIn(*output.module),
                             hints, budget);
  if (proof.status == Proof::Proved) {
    verdict = provedFor(std::move(proof.scope));
  } else if (proof.counterexample) {
    program.trials.insert(program.trials.begin(), {*proof.counterexample});
    if (Verdict replayed = judge.compare(program, *output.module);
        replayed.isFault())
      verdict = std::move(replayed);
    else
      program.trials.erase(program.trials.begin());
  }
}
