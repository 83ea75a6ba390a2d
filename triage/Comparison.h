// What differs between the findings of two versions of a compiler.

#ifndef ASSAY_TRIAGE_COMPARISON_H
#define ASSAY_TRIAGE_COMPARISON_H

#include "triage/Examiner.h"

namespace assay {

struct ComparedFinding {
  enum class Status { New, Changed, Fixed, Both, Inconclusive };

  Status status;
  std::string id, folder;
  /// What the old and the new version do with the reproducer.
  Verdict older, newer;
  /// The id of `newer`, and whether the old campaign holds that too.
  std::string newerId;
  bool newerIsOld = false;
};

struct Version {
  std::string campaign;
  Examiner &examiner;
};

/// A campaign misses faults by chance, so what only one of them holds is
/// replayed on both versions. Sorted by status and id.
llvm::Expected<std::vector<ComparedFinding>>
compareVersions(const Version &older, const Version &newer,
                mlir::MLIRContext &context);

llvm::StringRef nameOf(ComparedFinding::Status status);

} // namespace assay

#endif // ASSAY_TRIAGE_COMPARISON_H
