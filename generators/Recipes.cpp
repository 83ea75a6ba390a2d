#include "generators/Recipes.h"

using namespace assay;

void Recipes::add(std::initializer_list<llvm::StringRef> names, Recipe recipe,
                  unsigned weight) {
  for (llvm::StringRef name : names) {
    const OpInfo *op = OpRegistry::get().find(name);
    if (!op)
      llvm::reportFatalInternalError("a recipe names " + name +
                                     ", which has no semantics");
    entries.push_back({op, recipe, weight});
  }
}

const Recipes &Recipes::get() {
  static const Recipes *instance = [] {
    auto *recipes = new Recipes;
    addElementwiseRecipes(*recipes);
    addReductionRecipes(*recipes);
    addProductRecipes(*recipes);
    addNetworkRecipes(*recipes);
    addShapeRecipes(*recipes);
    addJoiningRecipes(*recipes);
    addSlicingRecipes(*recipes);
    addLayoutRecipes(*recipes);
    addBlockRecipes(*recipes);
    addIndexingRecipes(*recipes);
    addDiagonalRecipes(*recipes);
    addValueRecipes(*recipes);
    for (const Entry &entry : recipes->entries)
      for (DType type : entry.op->types.members()) {
        auto &list = recipes->byType[unsigned(type)];
        list.insert(list.end(), entry.weight, &entry);
      }
    return recipes;
  }();
  return *instance;
}
