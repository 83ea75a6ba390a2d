// A fault, made small and given a name.

#ifndef ASSAY_TRIAGE_FINDING_H
#define ASSAY_TRIAGE_FINDING_H

#include "triage/Examiner.h"

namespace assay {

struct Finding {
  /// Its first trial shows the fault.
  Program program;
  std::string pipeline;
  Verdict verdict;
  /// The same for one fault, across seeds, runs and machines. Safe as the name
  /// of a folder.
  std::string id;
};

/// Reduces a program on which `verdict` is a finding or a note, finds the cause
/// and confirms it. Gives nothing if the fault does not show again.
std::optional<Finding> triage(Examiner &examiner, Program program,
                              llvm::StringRef pipeline, const Verdict &verdict);

} // namespace assay

#endif // ASSAY_TRIAGE_FINDING_H
