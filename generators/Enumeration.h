// The short op sequences, and their variants, that the systematic search
// visits.

#ifndef ASSAY_GENERATORS_ENUMERATION_H
#define ASSAY_GENERATORS_ENUMERATION_H

#include "generators/Recipes.h"

namespace assay {

/// Ops of which each takes the result of the one before.
struct Chain {
  llvm::SmallVector<const Recipes::Entry *, 3> ops;
  /// The element types of the first operand that can get through all of them.
  TypeSet types;
};

/// Tiers take turns, however many chains each has.
enum class Tier { Singles, KinPairs, KinTriples, AllPairs };

/// A chain of weighty ops is listed more than once.
llvm::ArrayRef<Chain> chainsOf(Tier tier);

/// How much the declared types tell.
enum class Typing { Exact, LooseArguments, EachOnItsOwn, VaryingSizes };

/// One chain under one set of circumstances.
struct Variant {
  const Chain *chain;
  DType type;
  /// Of the operands beside the first. With none, they are arguments, or like
  /// inputs if the chain starts from a constant.
  std::optional<Filling> filling;
  Relation relation;
  Outline outline;
  Typing typing;
  bool startsFromConstant;
};

/// The variant at a position of a tier's order, which `seed` shuffles. Each
/// chain comes once before any comes again, and likewise each of its variants.
Variant variantAt(Tier tier, uint64_t seed, uint64_t position);

} // namespace assay

#endif // ASSAY_GENERATORS_ENUMERATION_H
