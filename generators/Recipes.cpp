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

const Recipes::Entry &Recipes::named(llvm::StringRef name) const {
  auto found = llvm::find_if(
      entries, [&](const Entry &entry) { return entry.op->name == name; });
  if (found == entries.end())
    llvm::reportFatalInternalError(name + " has no recipe");
  return *found;
}

Node *assay::applyRecipe(ProgramBuilder &b, const Recipes::Entry &entry,
                         Node *x) {
  auto isResult = [&](const Node &node) {
    mlir::Operation *op = node.value.getDefiningOp();
    return op && op->getName().stripDialect() == entry.op->name;
  };
  Node *before = b.newest(isResult);
  b.focus = x;
  entry.recipe(b, *entry.op);
  b.focus = nullptr;
  Node *after = b.newest(isResult);
  return after == before ? nullptr : after;
}

Node *assay::applyRecipe(ProgramBuilder &b, llvm::StringRef name, Node *x) {
  return applyRecipe(b, Recipes::get().named(name), x);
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
