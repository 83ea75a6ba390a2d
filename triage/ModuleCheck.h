// Judges the functions of a user's module.

#ifndef ASSAY_TRIAGE_MODULECHECK_H
#define ASSAY_TRIAGE_MODULECHECK_H

#include "triage/Examiner.h"

namespace assay {

class Prover;

struct TrialSource {
  /// The only input to try, if the user gave one.
  std::optional<Input> only;
  /// An input to try first, from the file itself.
  Input first;
  uint64_t seed = 0;
  /// Whether the trials after the first would go unused.
  bool firstOnly = false;
};

/// `entry` as a program of its own, with inputs. `symbols` is as for
/// `extractProgram`.
Program prepareProgram(mlir::func::FuncOp entry, const TrialSource &source,
                       Engine *kernels,
                       mlir::SymbolTableCollection *symbols = nullptr);

/// What a compiler made of a module of many functions. Each is judged on its
/// own part, since every run would otherwise pay for the whole module.
class WholeOutput {
public:
  explicit WholeOutput(Compiled output) : output(std::move(output)) {}

  /// The function of this name, with all that it refers to. An empty module if
  /// there is none, and the failure if the compiler failed.
  Compiled partFor(mlir::func::FuncOp entry);

private:
  Compiled output;
  mlir::SymbolTableCollection symbols;
};

/// The verdict, confirmed and with its cause, on each program. All come from
/// `module`, which is compiled whole, as its user would. With `prover`, what
/// passes is also proved if it can be. `ids` gets the id of each finding or
/// note, and an empty one for other verdicts.
std::vector<Verdict> checkModule(Examiner &examiner, mlir::ModuleOp module,
                                 llvm::MutableArrayRef<Program> programs,
                                 llvm::StringRef pipeline,
                                 Prover *prover = nullptr,
                                 std::vector<std::string> *ids = nullptr);

} // namespace assay

#endif // ASSAY_TRIAGE_MODULECHECK_H
