// Faulty programs that wait to be reduced, and which of them are worth it.
//
// A reduction costs as much as a batch does, and most faults are repeats. A
// finding that resembles no known one is always reduced. The others, and notes,
// share a budget, which goes to the symptoms that were reduced least often.

#ifndef ASSAY_FUZZERS_SUSPECTS_H
#define ASSAY_FUZZERS_SUSPECTS_H

#include "fuzzers/Steering.h"

#include <deque>
#include <map>

namespace assay {

struct Suspect {
  /// The program, with the input that shows the fault.
  std::string text;
  llvm::StringRef pipeline;
  /// Without that input, since a tensor belongs to one thread.
  Verdict verdict;
  bool neededInput = false;
  Sketch sketch;
};

class Suspects {
public:
  void add(Suspect suspect) { unsorted.push_back(std::move(suspect)); }
  /// Lets the budget grow with the work of one batch.
  void earn();
  /// The next to reduce, if any is due. `steering` learns of the repeats.
  std::optional<Suspect> take(Steering &steering);

private:
  struct Symptom {
    /// The latest of its kind.
    std::optional<Suspect> waiting;
    double spent = 0;
  };

  std::deque<Suspect> unsorted;
  std::map<uint64_t, Symptom> symptoms;
  /// In reductions. A short run, too, gets to see its notes.
  double budget = 24;
};

} // namespace assay

#endif // ASSAY_FUZZERS_SUSPECTS_H
