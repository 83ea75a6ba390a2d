// How each op gets operands and attributes that suit it.

#ifndef ASSAY_GENERATORS_RECIPES_H
#define ASSAY_GENERATORS_RECIPES_H

#include "generators/ProgramBuilder.h"
#include "oracles/semantics/OpRegistry.h"

namespace assay {

/// Tries to add one `op`. It need not succeed: the builder drops an op that
/// does not run, and conformance tests learn from those too.
using Recipe = void (*)(ProgramBuilder &b, const OpInfo &op);

class Recipes {
public:
  struct Entry {
    const OpInfo *op;
    Recipe recipe;
    /// Relative to the 1 of an elementwise op.
    unsigned weight;
  };

  static const Recipes &get();

  void add(std::initializer_list<llvm::StringRef> names, Recipe recipe,
           unsigned weight = 1);
  /// Every op that can be generated.
  llvm::ArrayRef<Entry> all() const { return entries; }
  /// The entry of an op that has one.
  const Entry &named(llvm::StringRef name) const;
  /// The entries that can take a value of this type, each `weight` times.
  llvm::ArrayRef<const Entry *> taking(DType type) const {
    return byType[unsigned(type)];
  }

private:
  std::vector<Entry> entries;
  std::array<std::vector<const Entry *>, unsigned(DType::Variant) + 1> byType;
};

/// Runs a recipe with `x`, which may be null, as the focus. Gives the last
/// result of the op that it is for, or null if it added none.
Node *applyRecipe(ProgramBuilder &b, const Recipes::Entry &entry, Node *x);
Node *applyRecipe(ProgramBuilder &b, llvm::StringRef name, Node *x);

void addElementwiseRecipes(Recipes &recipes);

void addReductionRecipes(Recipes &recipes);
void addProductRecipes(Recipes &recipes);
void addNetworkRecipes(Recipes &recipes);

void addShapeRecipes(Recipes &recipes);
void addJoiningRecipes(Recipes &recipes);
void addSlicingRecipes(Recipes &recipes);
void addLayoutRecipes(Recipes &recipes);
void addBlockRecipes(Recipes &recipes);
void addIndexingRecipes(Recipes &recipes);
void addDiagonalRecipes(Recipes &recipes);

void addValueRecipes(Recipes &recipes);

} // namespace assay

#endif // ASSAY_GENERATORS_RECIPES_H
