#include "oracles/judge/Judge.h"

#include "oracles/domain/ConcreteDomain.h"
#include "oracles/interpreter/OtherPaths.h"
#include "oracles/judge/Difference.h"
#include "oracles/judge/GraphEngine.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "oracles/tensor/Compare.h"

using namespace assay;
using namespace mlir;

namespace {

Kind kindOf(Difference difference) {
  switch (difference) {
  case Difference::Shape:
    return Kind::Shape;
  case Difference::Value:
    return Kind::Value;
  case Difference::NewError:
    return Kind::NewError;
  case Difference::SignedZero:
    return Kind::SignedZero;
  default:
    return Kind::Rounding;
  }
}

Kind kindOf(Compiled::Status status) {
  switch (status) {
  case Compiled::Status::Crash:
    return Kind::Crash;
  case Compiled::Status::Hang:
    return Kind::Hang;
  case Compiled::Status::PassFailure:
    return Kind::PassFailure;
  default:
    return Kind::InvalidIR;
  }
}

bool breaksDataflowRule(const Outcome &outcome) {
  return outcome.stoppedAt && !outcome.stoppedBy(Stop::TypeContradiction) &&
         outcome.stoppedAt->getName().getDialectNamespace() == "tf_executor";
}

/// What a real executor makes of an output that breaks a rule of dataflow, if
/// that is an error or another result. It must run the original as expected.
std::optional<Outcome> faultOnExecutor(Engine &kernels, func::FuncOp before,
                                       func::FuncOp after, const Input &input,
                                       const Outcome &expected) {
  auto *executor = dynamic_cast<GraphEngine *>(&kernels);
  if (!executor || expected.assertFailed)
    return std::nullopt;
  auto run = [&](func::FuncOp function) -> Outcome {
    try {
      return {executor->runGraph(function, input)};
    } catch (EvalError &error) {
      return {{}, std::move(error)};
    }
  };
  // Only the interpreter gives the values of named variables, which come last.
  auto agrees = [&](const Outcome &real) {
    return gapBetween(
               ArrayRef(expected.results).take_front(real.results.size()),
               real.results) == Gap::None;
  };
  if (Outcome first = run(before); first.error || !agrees(first))
    return std::nullopt;
  Outcome second = run(after);
  if (second.error ? second.stoppedBy(Stop::RuntimeError) : !agrees(second))
    return second;
  return std::nullopt;
}

/// Keeps the most telling of the reasons why trials did not run.
class Obstacles {
public:
  void note(const Outcome &outcome, const Input &input) {
    auto rank = [](Stop kind) {
      return kind == Stop::KernelCrash   ? 3
             : kind == Stop::Unsupported ? 2
                                         : kind == Stop::Limit;
    };
    if (!worst || rank(outcome.error->kind) > rank(worst->kind)) {
      worst = outcome.error;
      worstInput = input;
    }
  }
  bool any(Stop kind) const { return worst && worst->kind == kind; }

  Verdict verdict() const {
    if (any(Stop::KernelCrash)) {
      Verdict crash = Verdict::of(Kind::KernelCrash, worst->message);
      crash.confirmed = true;
      crash.input = worstInput;
      return crash;
    }
    if (any(Stop::Unsupported) || any(Stop::Limit))
      return Verdict::inconclusive(worst->message);
    return Verdict::inconclusive("no input that was tried runs" +
                                 (worst ? ": " + worst->message : ""));
  }

private:
  std::optional<EvalError> worst;
  Input worstInput;
};

/// A run on which the program misleads its compiler counts as no run.
Outcome refused(const std::string &lie) {
  return {{}, EvalError{Stop::Undefined, lie}};
}

} // namespace

const Outcome &Judge::expectedOutcome(const Program &program,
                                      Trial &trial) const {
  if (!trial.expected) {
    ConcreteDomain numbers;
    ReferenceEngine reference(numbers, kernels);
    trial.expected = evaluate(program.entry, trial.input, reference);
  }
  return *trial.expected;
}

Verdict Judge::compare(Program &program, ModuleOp afterModule) const {
  func::FuncOp before = program.entry, after = program.entryIn(afterModule);
  if (!after)
    return Verdict::inconclusive("the output has no function @" +
                                 before.getSymName().str());
  if (inputTypes(after).size() != inputTypes(before).size())
    return Verdict::inconclusive("the output takes other arguments");

  ConcreteDomain numbers;
  ReferenceEngine reference(numbers, kernels);
  Obstacles obstacles;
  Difference worst = Difference::None;
  Verdict verdict;
  bool anyRan = false;
  for (Trial &trial : program.trials) {
    const Outcome *first = &expectedOutcome(program, trial);
    if (first->error) {
      obstacles.note(*first, trial.input);
      continue;
    }
    Outcome second = evaluate(after, trial.input, reference);
    // Tracing is costly, and never makes a difference more severe.
    if (anyRan && apparentDifference(*first, second) >= worst)
      continue;
    DifferenceTracer tracer(before, after, trial.input, kernels);
    Difference difference = tracer.trace(reference, *first, second);
    if (difference != Difference::None && !first->misdeclared.empty()) {
      obstacles.note(refused(first->misdeclared), trial.input);
      continue;
    }

    if (difference == Difference::Shape)
      if (std::string lie =
              findFalseTypeOnOtherPaths(before, trial.input, reference);
          !lie.empty()) {
        obstacles.note(refused(lie), trial.input);
        continue;
      }

    Outcome onKernels;
    bool confirmed = false;
    if (difference < worst && kernels) {
      onKernels = evaluate(before, trial.input, *kernels);
      if (!onKernels.error) {
        first = &onKernels;
        second = evaluate(after, trial.input, *kernels);
        difference = tracer.trace(*kernels, *first, second);
        confirmed = true;
      } else if (!onKernels.stoppedBy(Stop::Unsupported)) {
        obstacles.note(onKernels, trial.input);
        continue;
      }
    }
    anyRan = true;
    // The kernels cannot vouch for what only an executor decides.
    std::string reason = second.error ? second.error->message : "";
    if (confirmed && breaksDataflowRule(second)) {
      difference = Difference::Unknown;
      if (std::optional<Outcome> real =
              second.stoppedBy(Stop::Limit)
                  ? std::nullopt
                  : faultOnExecutor(*kernels, before, after, trial.input,
                                    *first)) {
        second = std::move(*real);
        difference = second.error ? Difference::NewError : Difference::Value;
      }
    }
    if (difference >= worst)
      continue;
    worst = difference;
    if (difference == Difference::Unknown) {
      verdict = Verdict::inconclusive(
          second.error ? "in the output, " + second.error->message
                       : "the results differ, but are too large to tell "
                         "rounding from a fault");
      continue;
    }
    verdict = Verdict::of(kindOf(difference), reason);
    verdict.confirmed = confirmed;
    verdict.input = trial.input;
    verdict.before = toString(*first);
    verdict.after = toString(second);
  }
  // A trial that met an op which cannot be run leaves that path unjudged.
  bool unjudged = !verdict.isFault() && (obstacles.any(Stop::Unsupported) ||
                                         obstacles.any(Stop::KernelCrash));
  return anyRan && !unjudged ? verdict : obstacles.verdict();
}

Verdict Judge::judgeFailure(Program &program, const Compiled &output) const {
  // A compiler may refuse a program that cannot run.
  Verdict verdict = Verdict::of(kindOf(output.status), output.message);
  Obstacles obstacles;
  for (Trial &trial : program.trials) {
    Outcome outcome = expectedOutcome(program, trial);
    // No type excuses a compiler that dies.
    if (!outcome.error && outcome.misdeclared.empty() &&
        verdict.kind > Kind::Hang) {
      ConcreteDomain numbers;
      ReferenceEngine reference(numbers, kernels);
      outcome.misdeclared =
          findFalseTypeOnOtherPaths(program.entry, trial.input, reference);
    }
    if (!outcome.misdeclared.empty())
      outcome = refused(outcome.misdeclared);
    if (!outcome.error && kernels)
      if (Outcome real = evaluate(program.entry, trial.input, *kernels);
          !real.stoppedBy(Stop::Unsupported))
        outcome = std::move(real);
    if (!outcome.error) {
      verdict.input = trial.input;
      verdict.before = toString(outcome);
      return verdict;
    }
    obstacles.note(outcome, trial.input);
  }
  if (obstacles.any(Stop::Unsupported) && verdict.kind <= Kind::Hang)
    return verdict;
  Verdict unknown = obstacles.verdict();
  unknown.reason += "; the compiler fails on it: " + output.message;
  return unknown;
}

Verdict Judge::judge(Program &program, const Compiled &output) const {
  switch (output.status) {
  case Compiled::Status::Ok:
    return compare(program, *output.module);
  case Compiled::Status::Rejected:
    return Verdict::inconclusive("the target rejects the input: " +
                                 output.message);
  case Compiled::Status::Unreadable:
    return Verdict::inconclusive("cannot read the output: " + output.message);
  default:
    return judgeFailure(program, output);
  }
}
