#include "fuzzers/Drawing.h"

#include "generators/Inputs.h"
#include "generators/mutate/Mutator.h"
#include "oracles/domain/ConcreteDomain.h"
#include "oracles/interpreter/StepLimit.h"
#include "oracles/semantics/ReferenceEngine.h"
#include "triage/ProgramFile.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace assay;
using namespace mlir;

Program assay::freshProgram(MLIRContext &context, uint64_t seed, uint64_t index,
                            const GeneratorOptions &options) {
  constexpr uint64_t kSystematicPeriod = 3;
  if (index % kSystematicPeriod == kSystematicPeriod - 1)
    return systematicProgram(context, seed, index / kSystematicPeriod, options);
  Choices choices(seed, index);
  return generateProgram(context, choices, options);
}

namespace {

/// Makes programs from parents, and reads each only once in a row.
class Nursery {
public:
  Nursery(Steering &steering, MLIRContext &context)
      : steering(steering), context(context) {}

  /// Nothing if there is no parent, or nothing came of it.
  std::optional<Program> raise(const Batch::Origin &origin, Choices &choices);

private:
  Steering &steering;
  MLIRContext &context;
  SharedProgram parentText;
  std::optional<Program> parent;
};

} // namespace

std::optional<Program> Nursery::raise(const Batch::Origin &origin,
                                      Choices &choices) {
  if (!origin.parent)
    return std::nullopt;
  if (std::exchange(parentText, origin.parent) != origin.parent)
    parent = parseProgram(*parentText, context);
  if (!parent)
    return std::nullopt;
  if (origin.verbatim) {
    ConcreteDomain numbers;
    ReferenceEngine engine(numbers);
    Program program = parent->clone();
    llvm::append_range(program.trials,
                       inventTrials(program.entry, engine, choices));
    return program;
  }
  // A mutated trip count would otherwise cost as much as whole batches.
  constexpr int64_t kMostSteps = 2000;
  llvm::SaveAndRestore limited(stepLimit, kMostSteps);
  std::optional<Program> donor =
      origin.donor ? parseProgram(*origin.donor, context) : std::nullopt;
  std::optional<Program> mutant =
      mutateProgram(*parent, choices, donor ? &*donor : nullptr);
  if (mutant && steering.refuses(*mutant->module, *parent->module, choices))
    return std::nullopt;
  return mutant;
}

std::vector<Program> assay::drawPrograms(Batch &batch,
                                         const CampaignOptions &options,
                                         MLIRContext &context) {
  std::vector<Program> programs;
  Nursery nursery(batch.steering, context);
  for (auto [offset, origin] : llvm::enumerate(batch.origins)) {
    uint64_t index = options.indexInSeed(batch.first + offset);
    // Apart from the generator's choices, so that steering shifts none of them.
    Choices luck(~batch.seed, index);
    std::optional<Program> program = nursery.raise(origin, luck);
    auto generate = [&](const GeneratorOptions &steered, uint64_t attempt) {
      if (options.guided)
        return freshProgram(context, batch.seed ^ attempt << 48, index,
                            steered);
      Choices choices(batch.seed, index);
      return generateProgram(context, choices, steered);
    };
    programs.push_back(
        program ? std::move(*program)
                : batch.steering.generate(generate, options.generator, luck));
  }
  return programs;
}
