// Faulty programs that wait to be reduced, and which of them are worth it.
//
// A reduction costs as much as a batch does, and most faults are repeats. A
// finding that resembles no known one is reduced at once. The others, and
// notes, share a budget, which goes to the symptoms that were reduced least
// often.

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
  /// The coarse features of what the compiler did to it.
  std::vector<uint64_t> rewrites;
};

class Suspects {
public:
  /// Takes the rewrites of all its programs, and lets the budget grow.
  void countBatch(llvm::ArrayRef<uint64_t> rewrites);
  void add(Suspect suspect);
  /// The next to reduce, if any is due. `steering` learns of the repeats.
  std::optional<Suspect> take(Steering &steering);

private:
  struct Symptom {
    /// The best of its kind.
    std::optional<Suspect> waiting;
    /// Whether that one resembles a known fault.
    bool isFamiliar = false;
    /// In reductions.
    uint64_t spent = 0;
  };

  /// The rewrite of the suspect's that most often comes with its kind of fault.
  uint64_t telltaleOf(const Suspect &suspect) const;

  llvm::DenseMap<uint64_t, uint64_t> timesSeen;
  llvm::DenseMap<std::pair<uint64_t, Kind>, uint64_t> timesFaulty;
  std::deque<Suspect> unsorted;
  std::map<uint64_t, Symptom> symptoms;
  /// In reductions. A short run, too, gets to see its notes.
  double budget = 24;
};

} // namespace assay

#endif // ASSAY_FUZZERS_SUSPECTS_H
