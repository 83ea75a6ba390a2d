// What the judge says of one function.

#ifndef ASSAY_ORACLES_JUDGE_VERDICT_H
#define ASSAY_ORACLES_JUDGE_VERDICT_H

#include "oracles/interpreter/Interpreter.h"
#include "llvm/Support/JSON.h"

namespace assay {

/// From the most severe down.
enum class Kind {
  Crash,
  Hang,
  PassFailure,
  InvalidIR,
  Shape,
  Value,
  NewError,
  // Notes.
  SignedZero,
  Rounding,
  Unstable,
  /// The program kills one of TensorFlow's kernels, which is no pass's fault.
  KernelCrash,
};

struct Verdict {
  enum class Status { Proved, Passed, Note, Finding, Inconclusive };

  static Verdict of(Kind kind, std::string reason = "");
  static Verdict inconclusive(std::string reason) {
    return {Status::Inconclusive, std::nullopt, std::move(reason)};
  }

  /// Whether this is a finding or a note.
  bool isFault() const {
    return status == Status::Finding || status == Status::Note;
  }
  /// Whether the compiler gave no output to run.
  bool isCompileFailure() const { return kind && *kind <= Kind::InvalidIR; }

  Status status = Status::Passed;
  std::optional<Kind> kind;
  std::string reason;
  /// The guilty pattern, folder or shape function, once triage has found it.
  std::string cause;
  /// Whether TensorFlow itself shows the fault.
  bool confirmed = false;
  /// For which shapes and loop bounds a proof holds.
  std::string scope;
  /// The input that shows the fault, and the two outcomes on it.
  std::optional<Input> input;
  std::string before, after;
};

llvm::StringRef nameOf(Kind kind);
llvm::StringRef nameOf(Verdict::Status status);
std::optional<Kind> parseKind(llvm::StringRef name);

/// The fields that apply, under the names that `--json` uses.
llvm::json::Object toJSON(const Verdict &verdict);

} // namespace assay

#endif // ASSAY_ORACLES_JUDGE_VERDICT_H
