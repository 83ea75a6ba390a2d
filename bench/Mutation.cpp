// How often each mutation works out on generated programs, and at what cost.

#include "generators/Generator.h"
#include "generators/mutate/Mutations.h"
#include "generators/mutate/Mutator.h"
#include "lib/dialect/Dialects.h"
#include "llvm/Support/FormatVariadic.h"

#include <ctime>

using namespace assay;

constexpr size_t kPrograms = 1000;

/// Prints the share of calls that give a program, and the CPU time of all calls
/// for each that does.
static void measure(llvm::StringRef name,
                    llvm::function_ref<bool(size_t, Choices &)> make) {
  size_t made = 0;
  std::clock_t start = std::clock();
  for (size_t index = 0; index < kPrograms; ++index) {
    Choices choices(/*seed=*/1, index);
    made += make(index, choices);
  }
  double milliseconds = 1e3 * double(std::clock() - start) / CLOCKS_PER_SEC;
  llvm::outs() << llvm::formatv("{0,-22} {1,7:P1} {2,6:f2} ms\n", name,
                                double(made) / kPrograms,
                                milliseconds / double(made));
}

int main() {
  std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<Program> programs;
  measure("generateProgram", [&](size_t, Choices &choices) {
    programs.push_back(generateProgram(*context, choices, {.graphs = 0}));
    return true;
  });
  auto donor = [&](size_t index) { return &programs[(index + 1) % kPrograms]; };
  measure("mutateProgram", [&](size_t index, Choices &choices) {
    return mutateProgram(programs[index], choices, donor(index)).has_value();
  });
  measure("crossPrograms", [&](size_t index, Choices &choices) {
    return crossPrograms(programs[index], *donor(index), choices).has_value();
  });
  for (const Mutation &mutation : allMutations())
    measure(mutation.name, [&](size_t index, Choices &choices) {
      return applyMutation(mutation, programs[index], choices, donor(index))
          .has_value();
    });
}
