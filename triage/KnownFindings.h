// The findings that a user has accepted: a text file with one on each line.

#ifndef ASSAY_TRIAGE_KNOWNFINDINGS_H
#define ASSAY_TRIAGE_KNOWNFINDINGS_H

#include "oracles/judge/Verdict.h"

namespace assay {

class KnownFindings {
public:
  static llvm::Expected<KnownFindings> read(llvm::StringRef path);

  /// Whether an entry names this id, or the cause of this finding or note.
  bool match(llvm::StringRef id, const Verdict &verdict);
  /// Names the entries that `match` has not used, with their places.
  void printUnmatched(llvm::raw_ostream &out) const;

private:
  struct Entry {
    std::string place, name;
    std::optional<Kind> kind;
    bool matched = false;
  };
  std::vector<Entry> entries;
};

} // namespace assay

#endif // ASSAY_TRIAGE_KNOWNFINDINGS_H
