// The mutations, by name.

#ifndef ASSAY_GENERATORS_MUTATE_MUTATIONS_H
#define ASSAY_GENERATORS_MUTATE_MUTATIONS_H

#include "generators/Choices.h"
#include "oracles/judge/Program.h"

namespace assay {

class Mutant;

struct Mutation {
  enum Growth { Shrinks, Keeps, Grows };

  llvm::StringLiteral name;
  /// False if it finds no place.
  bool (*edit)(Mutant &);
  /// How often it is tried, relative to the others.
  unsigned weight;
  Growth growth = Keeps;
};

/// No mutation takes a program past this many ops. A graph counts as its
/// functional form.
constexpr size_t kMaxMutantOps = 64;

llvm::ArrayRef<Mutation> allMutations();
/// As `mutateProgram`, with just this mutation, once.
std::optional<Program> applyMutation(const Mutation &mutation,
                                     const Program &program, Choices &choices,
                                     const Program *donor = nullptr);

bool changeElementType(Mutant &m);
bool loosenType(Mutant &m);
bool tightenType(Mutant &m);

bool reshapeArgument(Mutant &m);
bool varySize(Mutant &m);
bool replaceSize(Mutant &m);

bool swapOperands(Mutant &m);
bool repeatOperand(Mutant &m);
bool replaceOperand(Mutant &m);
bool changeArity(Mutant &m);

bool makeConstant(Mutant &m);
bool makeArgument(Mutant &m);
bool changeConstant(Mutant &m);
bool nudgeConstant(Mutant &m);
bool reshapeConstant(Mutant &m);
bool steerControl(Mutant &m);

bool changeAttribute(Mutant &m);

bool replaceBySibling(Mutant &m);
bool repeatOp(Mutant &m);
bool deleteOp(Mutant &m);
bool wrapInControl(Mutant &m);
bool returnValue(Mutant &m);
bool dropResult(Mutant &m);

bool insertOp(Mutant &m);
bool spliceOps(Mutant &m);

} // namespace assay

#endif // ASSAY_GENERATORS_MUTATE_MUTATIONS_H
