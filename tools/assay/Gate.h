// Decides which verdicts fail a run: `--strict`, `--known` and `--junit`.

#ifndef ASSAY_TOOLS_ASSAY_GATE_H
#define ASSAY_TOOLS_ASSAY_GATE_H

#include "tools/assay/Command.h"
#include "triage/KnownFindings.h"
#include "triage/report/JUnit.h"

namespace assay {

class Gate {
public:
  explicit Gate(Command &command);

  /// Call it before the work, so that a bad file name costs no night.
  void open();

  struct Item {
    std::string group, name;
    /// The finding's id, if the verdict has one.
    std::string id;
    Verdict verdict;
    /// Where the reproducers are, if they are saved.
    std::string folder;
    /// If not empty, why this fault fails no run.
    std::string excuse;
  };
  /// Whether `--known` lists it.
  bool add(const Item &item);
  /// Reports bad input, after which the run goes on.
  void complain(llvm::StringRef place, const llvm::Twine &message);

  Exit close();

private:
  void writeJUnit(llvm::ArrayRef<TestCase> all) const;

  std::string suite;
  Flag<bool> strict;
  Flag<std::string> knownFile, junitFile;
  KnownFindings known;
  std::vector<TestCase> cases;
  Exit exit = Exit::Clean;
};

} // namespace assay

#endif // ASSAY_TOOLS_ASSAY_GATE_H
