// A fault, made small and given a name.

#ifndef ASSAY_TRIAGE_FINDING_H
#define ASSAY_TRIAGE_FINDING_H

#include "triage/Examiner.h"
#include "llvm/ADT/StringMap.h"

#include <functional>

namespace assay {

struct Finding {
  /// Its first trial shows the fault.
  Program program;
  std::string pipeline;
  Verdict verdict;
  /// The same for one fault, across seeds, runs and machines. Safe as the name
  /// of a folder.
  std::string id;
  /// The program after the guilty step. Empty if the step gives no output.
  std::string rewritten;
  /// The same after the whole pipeline.
  std::string output;
  /// Whether `isKnown` cut the work short. Only the id, the kind and the cause
  /// then count.
  bool isRepeat = false;
};

/// For the ops of a reduced program, the pattern that was guilty last time. It
/// is tried first, which saves calls and changes no answer.
using PatternHints = llvm::StringMap<std::string>;

struct TriageOptions {
  /// A finding with a known id is neither polished nor confirmed.
  std::function<bool(llvm::StringRef id)> isKnown;
  /// One for each target.
  PatternHints *hints = nullptr;
  /// Once this holds, reduction stops at the smallest program so far, which may
  /// have neither id nor cause.
  std::function<bool()> interrupted;
};

/// Reduces a program on which `verdict` is a finding or a note, finds the cause
/// and confirms it. Gives nothing if the fault does not show again.
std::optional<Finding> triage(Examiner &examiner, const Program &program,
                              llvm::StringRef pipeline, const Verdict &verdict,
                              const TriageOptions &options = {});

} // namespace assay

#endif // ASSAY_TRIAGE_FINDING_H
