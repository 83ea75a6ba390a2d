// The named ways in which a program can be made smaller.

#ifndef ASSAY_TRIAGE_REDUCE_REDUCTIONS_H
#define ASSAY_TRIAGE_REDUCE_REDUCTIONS_H

#include "triage/reduce/Editor.h"

#include <functional>

namespace assay {

/// Candidates, each made only when its turn comes.
struct Proposals {
  /// `change` says whether it could be made.
  void edit(std::function<bool(Editor &)> change);

  const Recording &source;
  std::vector<std::function<std::optional<Program>()>> makers;
};

struct Reduction {
  llvm::StringLiteral name;
  /// The biggest steps come first.
  void (*propose)(Proposals &);
};

/// One op at a time with the few ops behind it, as a program of its own.
llvm::ArrayRef<Reduction> coneReductions();
/// The reductions that decide which ops and attributes a fault needs.
llvm::ArrayRef<Reduction> structuralReductions();
/// The reductions that keep only a part of the program's own computation.
llvm::ArrayRef<Reduction> cuttingReductions();
/// The reductions of shapes and numbers, which make a program easier to read.
llvm::ArrayRef<Reduction> polishingReductions();

void proposeCones(Proposals &proposals);

void dropOps(Proposals &proposals);
void dropResults(Proposals &proposals);
void returnEarlierValue(Proposals &proposals);
void bypassOp(Proposals &proposals);
void cutToConstant(Proposals &proposals);
void dropUnused(Proposals &proposals);
void dropOperand(Proposals &proposals);
void shrinkAttributes(Proposals &proposals);

void raiseGraph(Proposals &proposals);
void dropBackEdge(Proposals &proposals);
void enterFunction(Proposals &proposals);
void inlineBody(Proposals &proposals);
void dropPassedValue(Proposals &proposals);
void dropBranch(Proposals &proposals);
void dropBlocks(Proposals &proposals);

void shrinkShapes(Proposals &proposals);
void makeTypesStatic(Proposals &proposals);
void simplifyNumbers(Proposals &proposals);

} // namespace assay

#endif // ASSAY_TRIAGE_REDUCE_REDUCTIONS_H
