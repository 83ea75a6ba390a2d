// Faulty programs that wait to be reduced, and which of them are worth it.
//
// A reduction costs as much as a batch does, and most faults are repeats. A
// finding that resembles no known one is reduced at once. The others, and
// notes, share a budget, which goes to the symptoms that promise a new fault.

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
    /// The latest of its kind.
    std::optional<Suspect> waiting;
    /// How likely the symptom is to be a fault's own sign.
    double guilt = 0;
    /// In reductions.
    uint64_t spent = 0;
  };

  /// The suspect's most promising symptom, and its guilt. That is the words of
  /// its diagnostic, or else a rewrite that often comes with its kind of fault.
  std::pair<uint64_t, double> symptomOf(const Suspect &suspect,
                                        llvm::StringRef resembled) const;
  /// It falls with each reduction that the symptom has had.
  double promiseOf(uint64_t symptom, double guilt) const;

  llvm::DenseMap<uint64_t, uint64_t> timesSeen;
  llvm::DenseMap<std::pair<uint64_t, Kind>, uint64_t> timesFaulty;
  std::deque<Suspect> unsorted;
  std::map<uint64_t, Symptom> symptoms;
  /// In reductions. A short run, too, gets to see its notes.
  double budget = 24;
};

} // namespace assay

#endif // ASSAY_FUZZERS_SUSPECTS_H
