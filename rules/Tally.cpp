#include "rules/Tally.h"

#include "generators/Inputs.h"
#include "generators/Values.h"
#include "mlir/Support/DebugStringHelper.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/judge/Judge.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/TensorIR.h"
#include "targets/Pipeline.h"
#include "triage/Blame.h"

using namespace assay;
using namespace assay::rules;
using namespace mlir;

using Status = Verdict::Status;

namespace {

/// The first instances get a full search for inputs, as do the first of those
/// that are not proved. The rest get a few special values.
constexpr size_t kSearchedFirst = 2, kSearchedUnproved = 12, kSpecialTrials = 4;
constexpr Budget kBudget = {.shapes = 4, .samples = 32};
/// How long Z3 is asked about one rule on one type.
constexpr std::chrono::seconds kSolverTime(30);

class Tally {
public:
  Tally(Prover &prover, Compilers &compilers, Engine *fallback, uint64_t seed)
      : prover(prover), compilers(compilers), fallback(fallback),
        choices(seed) {}

  void test(Instance &instance);
  void prove(Instance &instance);
  /// Whether no other instance can change the verdict.
  bool isRefuted() const;
  TypeVerdict conclude(const Instances &instances);

private:
  void addFailure(Instance &instance);
  /// Judges the instance's trials, and keeps what stands on the kernels too.
  /// Only the first trial is left.
  void judge(Instance &instance);
  Verdict simplified(Instance &instance, Verdict verdict);
  void addSpecialTrials(Program &program);
  void searchTrials(Program &program);
  void addProof(const Instance &instance, const Proof &proof);
  void keep(const Instance &instance, Verdict verdict);

  Prover &prover;
  Compilers &compilers;
  Engine *fallback;
  Choices choices;
  /// The most telling fault or obstacle so far.
  TypeVerdict worst;
  Proof::Status weakest = Proof::Proved;
  std::string whyNotProved, widestScope;
  size_t count = 0, searchedUnproved = 0, invalid = 0, wronglyRefused = 0;
  /// Whether some instance has shown a difference in rounding.
  bool rounds = false;
  const std::chrono::steady_clock::time_point deadline =
      std::chrono::steady_clock::now() + kSolverTime;
};

} // namespace

/// A wrong result tells the rule's author more than a verifier's complaint.
static int rankOf(const Verdict &verdict) {
  if (verdict.status == Status::Finding)
    return verdict.isCompileFailure() ? 4 : 5;
  if (verdict.status == Status::Inconclusive)
    return 3;
  return verdict.status == Status::Note ? 1 + (verdict.kind == Kind::Rounding)
                                        : 0;
}

bool Tally::isRefuted() const {
  return worst.verdict.status == Status::Finding &&
         !worst.verdict.isCompileFailure();
}

void Tally::keep(const Instance &instance, Verdict verdict) {
  if (rankOf(verdict) <= rankOf(worst.verdict))
    return;
  auto textOf = [&](ModuleOp module) {
    std::string text;
    llvm::raw_string_ostream out(text);
    if (module)
      instance.program.entryIn(module).print(
          out, OpPrintingFlags().assumeVerified().useLocalScope());
    return text;
  };
  worst.verdict = std::move(verdict);
  worst.program = textOf(instance.program.module.get());
  worst.rewritten = textOf(instance.rewritten->module.get());
}

void Tally::addFailure(Instance &instance) {
  ++invalid;
  const Compiled &output = *instance.rewritten;
  if (worst.verdict.status == Status::Finding)
    return;
  Verdict verdict = Judge(compilers.kernels()).judge(instance.program, output);
  if (compilers.kernels() && verdict.isCompileFailure()) {
    // TensorFlow's verifier has the last word. Without a module, it has spoken.
    auto accepts = [&](ModuleOp module) {
      return compilers.target()
                 ->compileOne(module, withoutPattern(kCanonicalize, ""))
                 .status != Compiled::Status::Rejected;
    };
    if (output.module &&
        (!accepts(*instance.program.module) || accepts(output.module.get())))
      verdict = Verdict::inconclusive(
          "TensorFlow's verifier does not agree that " + output.message);
    else
      verdict.confirmed = true;
  }
  keep(instance, std::move(verdict));
}

Verdict Tally::simplified(Instance &instance, Verdict verdict) {
  Program &program = instance.program;
  constexpr int64_t kMaxElements = 16;
  for (size_t index = 0; index < verdict.input->size(); ++index) {
    Tensor original = (*verdict.input)[index];
    int parts = partCount(original.dtype());
    for (int64_t i = 0; i < std::min(original.size(), kMaxElements) * parts;
         ++i)
      for (int plain : {0, 1}) {
        Input input = *verdict.input;
        if (input[index].number(i / parts, i % parts) == plain)
          break;
        StringRef bytes = input[index].bytes();
        Tensor changed = Tensor::allocate(original.dtype(), original.shape());
        llvm::copy(bytes, changed.data<char>());
        changed.setNumber(i / parts, plain, i % parts);
        input[index] = changed;
        program.trials = {{input}};
        if (Verdict next = Judge(compilers.kernels())
                               .compare(program, *instance.rewritten->module);
            next.kind == verdict.kind)
          verdict = std::move(next);
      }
  }
  return verdict;
}

void Tally::judge(Instance &instance) {
  Program &program = instance.program;
  ModuleOp after = *instance.rewritten->module;
  Trial drawn = program.trials[0];
  Verdict verdict = Judge(fallback).compare(program, after);
  rounds |= verdict.kind == Kind::Rounding;
  if (rankOf(verdict) > rankOf(worst.verdict) && verdict.isFault() &&
      compilers.kernels()) {
    Verdict real = Judge(compilers.kernels()).compare(program, after);
    if (verdict.status == Status::Finding && real.status != Status::Finding) {
      weakest = Proof::Unknown;
      whyNotProved = "the evaluator finds a fault that the kernels do not show";
    }
    // Rounding depends on the build, so these kernels need not show it.
    if (verdict.status == Status::Finding || real.isFault())
      verdict = std::move(real);
  }
  if (rankOf(verdict) > rankOf(worst.verdict))
    keep(instance, verdict.isFault() && verdict.input
                       ? simplified(instance, verdict)
                       : verdict);
  program.trials = {drawn};
}

void Tally::addSpecialTrials(Program &program) {
  Input drawn = program.trials[0].input;
  for (size_t round = 0; round < kSpecialTrials; ++round)
    program.trials.push_back({llvm::map_to_vector<4>(drawn, [&](Tensor &value) {
      return drawTensor(choices, value.dtype(), value.shape(), Flavor::Special);
    })});
}

void Tally::searchTrials(Program &program) {
  ConcreteDomain numbers;
  ReferenceEngine reference(numbers, fallback);
  for (Trial &trial : inventTrials(program.entry, reference, choices))
    if (!trial.expected || !trial.expected->error)
      program.trials.push_back(std::move(trial));
}

void Tally::addProof(const Instance &instance, const Proof &proof) {
  if (whyNotProved.empty() && proof.status >= Proof::Refuted)
    whyNotProved = proof.scope;
  weakest = std::max(weakest, proof.status);
  func::FuncOp function = instance.program.entry;
  if (widestScope.empty() && proof.status < Proof::Refuted &&
      llvm::all_of(function.getArgumentTypes(),
                   llvm::IsaPred<UnrankedTensorType>) &&
      llvm::all_of(function.getResultTypes(),
                   llvm::IsaPred<UnrankedTensorType>))
    widestScope = proof.scope;
}

void Tally::test(Instance &instance) {
  if (instance.rewritten->status != Compiled::Status::Ok)
    return addFailure(instance);
  wronglyRefused += !instance.rewritten->message.empty();
  addSpecialTrials(instance.program);
  if (count++ < kSearchedFirst)
    searchTrials(instance.program);
  judge(instance);
}

void Tally::prove(Instance &instance) {
  if (instance.rewritten->status != Compiled::Status::Ok)
    return;
  Budget budget = kBudget;
  budget.onlyOverReals = rounds || weakest == Proof::EqualOverReals;
  // Once one instance has no proof, Z3 cannot save the verdict.
  if (weakest >= Proof::Refuted || std::chrono::steady_clock::now() > deadline)
    budget.effort = 0;
  Program &program = instance.program;
  Proof proof =
      prover.prove(program.entry, program.entryIn(*instance.rewritten->module),
                   program.trials[0].input, budget);
  addProof(instance, proof);
  if (proof.status == Proof::Proved)
    return;
  if (proof.counterexample)
    program.trials.push_back({*proof.counterexample});
  if (proof.status >= Proof::Refuted && searchedUnproved++ < kSearchedUnproved)
    searchTrials(program);
  judge(instance);
}

TypeVerdict Tally::conclude(const Instances &instances) {
  worst.instances = count + invalid;
  Verdict &verdict = worst.verdict;
  bool holds = weakest < Proof::Refuted && !instances.drawsNumbers;
  if (verdict.kind == Kind::InvalidIR && holds && count != 0)
    verdict.reason += std::string("; the valid instances are proved") +
                      (weakest == Proof::Proved ? "" : " up to rounding");
  if (verdict.status == Status::Finding ||
      verdict.status == Status::Inconclusive)
    return worst;
  if (!holds) {
    verdict.reason = "not proved: " + whyNotProved;
    if (weakest < Proof::Refuted)
      verdict.reason =
          std::string("proved") +
          (weakest == Proof::Proved ? "" : " over the reals") +
          " only for the constants, axes, sizes and indices that were drawn";
    return worst;
  }
  if (weakest == Proof::Proved && verdict.status == Status::Note) {
    verdict.reason = "the evaluator shows a difference that the proof does not";
    return worst;
  }
  if (weakest == Proof::Proved) {
    verdict.status = Status::Proved;
  } else {
    bool signs = weakest == Proof::EqualUpToZeroSign;
    if (verdict.status != Status::Note)
      verdict = Verdict::of(signs ? Kind::SignedZero : Kind::Rounding);
    verdict.reason = signs ? "proved equal up to the sign of a zero"
                           : "proved equal over the reals";
    if (!verdict.input)
      verdict.reason += "; no input that was tried differs";
  }
  verdict.scope = "all values in " + std::to_string(count) + " instances";
  if (!widestScope.empty())
    verdict.scope += "; unranked, " + widestScope;
  if (wronglyRefused)
    verdict.scope += "; MLIR's verifier refuses the true result type in " +
                     std::to_string(wronglyRefused) +
                     ", which broadcast an unranked operand";
  return worst;
}

TypeVerdict rules::tally(Instances &instances, Prover &prover,
                         Compilers &compilers, Engine *fallback,
                         uint64_t seed) {
  Tally sum(prover, compilers, fallback, seed);
  for (auto step : {&Tally::test, &Tally::prove})
    for (Instance &instance : instances.all)
      if (!sum.isRefuted())
        (sum.*step)(instance);
  return sum.conclude(instances);
}
