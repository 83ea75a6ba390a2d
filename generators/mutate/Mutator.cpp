#include "generators/mutate/Mutator.h"

#include "generators/graphs/Graphs.h"
#include "generators/mutate/Mutant.h"
#include "generators/mutate/Mutations.h"
#include "generators/mutate/Reshaping.h"
#include "lib/transforms/dataflow/Dataflow.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/semantics/ReferenceEngine.h"

using namespace assay;

constexpr Mutation kSplice = {"splice", spliceOps, 4, Mutation::Grows};
constexpr Mutation kMutations[] = {
    {"change-constant", changeConstant, 7},
    {"nudge-constant", nudgeConstant, 7},
    {"reshape-constant", reshapeConstant, 7},
    {"make-constant", makeConstant, 6},
    {"make-argument", makeArgument, 3},
    {"steer-control", steerControl, 3},
    {"change-element-type", changeElementType, 9},
    {"loosen-type", loosenType, 7},
    {"tighten-type", tightenType, 3},
    {"reshape-argument", reshapeArgument, 6},
    {"vary-size", varySize, 6},
    {"replace-size", replaceSize, 3},
    {"swap-operands", swapOperands, 4},
    {"repeat-operand", repeatOperand, 3},
    {"replace-operand", replaceOperand, 4},
    {"change-arity", changeArity, 2},
    {"change-attribute", changeAttribute, 8},
    {"replace-by-sibling", replaceBySibling, 7},
    {"insert-op", insertOp, 9, Mutation::Grows},
    {"repeat-op", repeatOp, 2, Mutation::Grows},
    kSplice,
    {"wrap-in-control", wrapInControl, 1, Mutation::Grows},
    {"return-value", returnValue, 2},
    {"delete-op", deleteOp, 3, Mutation::Shrinks},
    {"drop-result", dropResult, 1, Mutation::Shrinks},
};

llvm::ArrayRef<Mutation> assay::allMutations() { return kMutations; }

/// The larger a program, the more it tends to shrink.
static const Mutation &drawMutation(Choices &choices, size_t ops) {
  constexpr size_t kComfortableOps = 24;
  unsigned pressure = 1 + (std::min(ops, kMaxMutantOps) / kComfortableOps * 2);
  llvm::SmallVector<const Mutation *, 160> lots;
  for (const Mutation &mutation : kMutations)
    lots.append(mutation.growth == Mutation::Shrinks
                    ? mutation.weight * pressure
                : mutation.growth == Mutation::Grows && ops >= kMaxMutantOps
                    ? 0
                    : mutation.weight,
                &mutation);
  return *choices.from(lots);
}

static bool holdsGraph(const Program &program) {
  return llvm::any_of(opsOf(program), [](mlir::Operation *op) {
    llvm::StringRef dialect = op->getName().getDialectNamespace();
    return dialect == "tf_executor" || dialect == "_tf";
  });
}

/// A graph is mutated in its functional form.
static std::optional<Specimen> specimenOf(const Program &program,
                                          Choices &choices, Engine &engine) {
  if (!holdsGraph(program))
    return Specimen::of(program, choices, engine);
  Program raised = program.clone();
  mlir::ScopedDiagnosticHandler quiet(raised.entry.getContext(),
                                      [](mlir::Diagnostic &) {});
  if (failed(raiseControlFlow(*raised.module)) || holdsGraph(raised))
    return std::nullopt;
  raised.entry = program.entryIn(*raised.module);
  return Specimen::of(raised, choices, engine);
}

/// Takes up to `steps` steps, with the mutations that `draw` gives for a
/// program of so many ops.
static std::optional<Program>
walk(const Program &program, const Program *donor, Choices &choices,
     unsigned steps, llvm::function_ref<const Mutation &(size_t)> draw) {
  constexpr unsigned kAttempts = 12;
  ConcreteDomain numbers;
  ReferenceEngine engine(numbers);
  std::optional<Specimen> current = specimenOf(program, choices, engine);
  if (!current)
    return std::nullopt;

  // Few walks need the donor, so it is run only when one does.
  std::optional<Specimen> giver;
  auto findDonor = [&]() -> const Specimen * {
    if (donor)
      giver = specimenOf(*std::exchange(donor, nullptr), choices, engine);
    return giver ? &*giver : &*current;
  };
  unsigned taken = 0;
  for (unsigned attempt = 0; attempt < kAttempts && taken < steps; ++attempt) {
    size_t ops = countOps(*current->program.module);
    Mutant mutant(*current, choices, engine, findDonor);
    if (!draw(ops).edit(mutant))
      continue;
    std::optional<Specimen> next = std::move(mutant).finish();
    size_t after = next ? countOps(*next->program.module) : 0;
    if (after != 0 && after <= std::max(ops, kMaxMutantOps)) {
      current = std::move(next);
      ++taken;
    }
  }
  if (taken == 0)
    return std::nullopt;
  Program mutant = std::move(*current).release();
  // Each trip through a graph adds nodes, so a large one stays functional.
  if (holdsGraph(program) && countOps(*mutant.module) <= kMaxMutantOps / 2)
    turnIntoGraph(mutant, choices, engine);
  return mutant;
}

std::optional<Program> assay::applyMutation(const Mutation &mutation,
                                            const Program &program,
                                            Choices &choices,
                                            const Program *donor) {
  return walk(program, donor, choices, 1,
              [&](size_t) -> const Mutation & { return mutation; });
}

std::optional<Program> assay::mutateProgram(const Program &program,
                                            Choices &choices,
                                            const Program *donor) {
  return walk(program, donor, choices, choices.oneOf({1, 1, 1, 1, 1, 2, 2, 3}),
              [&](size_t ops) -> const Mutation & {
                return drawMutation(choices, ops);
              });
}

std::optional<Program> assay::crossPrograms(const Program &first,
                                            const Program &second,
                                            Choices &choices) {
  return walk(first, &second, choices, choices.between(1, 3),
              [](size_t) -> const Mutation & { return kSplice; });
}
