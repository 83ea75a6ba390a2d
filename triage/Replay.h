// Says what has become of a saved finding.

#ifndef ASSAY_TRIAGE_REPLAY_H
#define ASSAY_TRIAGE_REPLAY_H

#include "triage/Finding.h"

namespace assay {

struct Replay {
  enum class Status { StillFailing, Fixed, Changed, Inconclusive };

  Status status;
  /// What the target does today.
  Verdict verdict;
  /// The id of that verdict, if it has one.
  std::string id;
};

/// Runs the finding's program on its input, and if that passes on others.
Replay replay(Examiner &examiner, Finding &finding);

llvm::StringRef nameOf(Replay::Status status);

} // namespace assay

#endif // ASSAY_TRIAGE_REPLAY_H
