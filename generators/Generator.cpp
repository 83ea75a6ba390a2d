#include "generators/Generator.h"

#include "generators/Idioms.h"
#include "generators/Kinship.h"
#include "generators/Recipes.h"
#include "generators/control/Control.h"
#include "generators/graphs/Graphs.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"

using namespace assay;

using Entries = llvm::SmallVector<const Recipes::Entry *, 32>;

/// A few ops for one program to keep to, or none. Among all ops, any given
/// three seldom meet.
static Entries drawFavourites(ProgramBuilder &b) {
  Entries favourites;
  for (int count = b.choices.oneOf({0, 0, 0, 3, 6}); count--;) {
    auto kin = favourites.empty() ? llvm::ArrayRef<const Recipes::Entry *>()
                                  : kinOf(favourites.back()->op->name);
    favourites.push_back(
        b.choices.from(!kin.empty() && b.choices.percent(60)
                           ? kin
                           : Recipes::get().taking(b.drawType(kPlain))));
  }
  return favourites;
}

/// Rules match ops that belong together, and most of all an op on itself.
static const Recipes::Entry *drawEntry(ProgramBuilder &b,
                                       const Entries &earlier,
                                       const Entries &favourites) {
  if (!favourites.empty() && b.choices.percent(70))
    return b.choices.from(favourites);
  if (b.focus && b.choices.percent(50))
    if (const Recipes::Entry *kin = drawKin(b.choices, *b.focus))
      return kin;
  DType type = b.focus ? b.focus->dtype() : b.drawType(kPlain);
  if (!earlier.empty() && b.choices.percent(15)) {
    const Recipes::Entry *again =
        b.choices.percent(50) ? b.choices.from(earlier) : earlier.back();
    if (again->op->types.contains(type))
      return again;
  }
  return b.choices.from(Recipes::get().taking(type));
}

static Program straightProgram(mlir::MLIRContext &context, Choices &choices,
                               Engine &engine, const GeneratorOptions &options,
                               size_t ops) {
  ProgramBuilder b(context, choices, engine);
  b.veto = options.veto;
  Entries used, favourites = drawFavourites(b);
  unsigned idiomChance = choices.oneOf({0, 3, 3, 20});
  for (size_t attempts = 0;
       b.opCount() < ops && attempts < 20 * ops && !choices.exhausted();
       ++attempts) {
    auto computed = [](const Node &node) {
      return node.value.getDefiningOp() &&
             node.value.getDefiningOp()->getNumOperands();
    };
    b.focus = choices.percent(15) ? nullptr : b.existing(computed);
    if (b.opCount() + kOpsOfAnIdiom <= ops && choices.percent(idiomChance)) {
      choices.from(idioms())(b);
      continue;
    }
    const Recipes::Entry *entry = drawEntry(b, used, favourites);
    size_t before = b.opCount();
    entry->recipe(b, *entry->op);
    if (b.opCount() > before)
      used.push_back(entry);
  }
  return b.finish();
}

static Program functionalProgram(mlir::MLIRContext &context, Choices &choices,
                                 Engine &engine,
                                 const GeneratorOptions &options) {
  constexpr size_t kMaxControlOps = 40;
  if (!choices.percent(options.control))
    return straightProgram(context, choices, engine, options, options.ops);
  size_t controlOps = std::min<size_t>(
      options.ops * choices.oneOf({2, 2, 3}) / 4, kMaxControlOps);
  Program program = straightProgram(context, choices, engine, options,
                                    options.ops - controlOps);
  // The last edit overshoots by a few ops.
  addControl(program, choices, engine,
             controlOps - std::min<size_t>(controlOps, 4));
  return program;
}

Program assay::generateProgram(mlir::MLIRContext &context, Choices &choices,
                               const GeneratorOptions &options) {
  ConcreteDomain numbers;
  ReferenceEngine engine(numbers);
  if (!choices.percent(options.graphs))
    return functionalProgram(context, choices, engine, options);
  // A graph spends several nodes on each op, and is dull without control flow.
  GeneratorOptions source = options;
  source.ops = (options.ops + 1) / 2;
  source.control = std::max(options.control, 80U);
  Program program = functionalProgram(context, choices, engine, source);
  turnIntoGraph(program, choices, engine);
  return program;
}
